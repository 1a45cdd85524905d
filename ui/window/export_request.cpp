#include "ui/window/export_request.h"

#include <algorithm>
#include <set>

#include "engine/base/errors.h"
#include "engine/base/interrupts.h"
#include "engine/io/extension.h"
#include "engine/io/video.h"
#include "engine/run/dataset.h"
#include "ui/common/strings.h"
#include "ui/export/figure_renderer.h"
#include "ui/export/shown_dataset.h"
#include "ui/export/video.h"
#include "ui/plots/plot_widget.h"
#include "ui/viewport/viewport.h"
#include "ui/window/case_page.h"
#include "ui/window/instrument_tabs.h"
#include "ui/window/output_tabs.h"

namespace fieldscope::ui {
namespace {

bool wantsTable(const ExportRequest& request) { return !request.plot.empty() && extension_of(request.file) == "csv"; }

bool wantsVideo(const ExportRequest& request) {
  return request.plot.empty() && std::ranges::contains(video_extensions(), extension_of(request.file));
}

std::map<QString, const Chart*> chartsOf(const CasePage& page) { return page.findChild<OutputTabs*>()->charts(); }

/// `later` are the titles of plots that have no tab yet.
void requirePlot(const std::string& title, const CasePage& page, const std::vector<Plot>& later = {}) {
  std::set<std::string> titles;
  for (const auto& [name, chart] : chartsOf(page)) titles.insert(name.toStdString());
  for (const Plot& plot : later) titles.insert(plot.title);
  if (titles.contains(title)) return;
  throw InputError("there is no plot '" + title +
                   "'. There are: " + (titles.empty() ? "none" : joined(std::vector(std::from_range, titles))));
}

FileWriter plotWriter(const ExportRequest& request, const CasePage& page) {
  requirePlot(request.plot, page);
  const Chart& chart = *chartsOf(page).at(toQt(request.plot));
  if (chart.isBusy()) return {};
  if (chart.isEmpty())
    throw InputError(
        ("the plot '" + toQt(request.plot) + "' has no values. " + chart.notice()).trimmed().toStdString());
  return wantsTable(request) ? textWriter(chart.csv()) : figureWriter(chart.figure(), request.look);
}

}  // namespace

void ExportRequest::check() const {
  if (const auto folder = file.parent_path(); !folder.empty() && !std::filesystem::is_directory(folder))
    throw InputError("there is no folder " + folder.string() + " for the figure");
  if (dataset) {
    check_dataset_file(file);
  } else if (wantsVideo(*this)) {
    const VideoWriter trial(file);
    checkFigure("frame.png", look);
  } else if (!wantsTable(*this)) {
    checkFigure(file, look);
  }
}

void ExportRequest::checkSavedView(CasePage& page) const {
  if (isInstrumentTitle(toQt(plot)) && !chartsOf(page).contains(toQt(plot)))
    throw InputError("there is no plot '" + plot + "', as the case's saved view has none");
}

void ExportRequest::checkRun(CasePage& page) const {
  const FrameSource& run = *page.session().source();
  if (dataset) check_dataset_file(file, run.scene()->layers);
  if (!plot.empty()) requirePlot(plot, page, run.plots());
}

FileWriter ExportRequest::writer(CasePage& page) const {
  if (!plot.empty()) return plotWriter(*this, page);
  if (dataset) {
    const ShownDataset shown = datasetOf(page.viewport());
    if (!shown.write) throw InputError("the view shows no values");
    return shown.write;
  }
  if (!wantsVideo(*this)) return figureWriter(figureOf(page.viewport()), look);
  return videoOf(page.viewport(), page.session().resultFolder())(look, [](double /*done*/) {
    if (interrupted()) throw RunError("interrupted");
  });
}

FileWriter ExportRequest::writer(const BatchSummary& summary) const {
  if (dataset || wantsVideo(*this)) throw InputError("a batch has only plots; name the folder of one of its results");
  PlotWidget chart;
  chart.setPlot(summary.plot(plot.empty() && !summary.figures().empty() ? summary.figures().front() : plot));
  return wantsTable(*this) ? textWriter(chart.csv()) : figureWriter(chart.figure(), look);
}

}  // namespace fieldscope::ui

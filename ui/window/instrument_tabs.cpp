#include "ui/window/instrument_tabs.h"

#include <utility>

#include "ui/plots/chart_panel.h"
#include "ui/plots/probe_plot.h"
#include "ui/plots/section_plot.h"
#include "ui/viewport/instrument_commands.h"
#include "ui/viewport/viewport.h"
#include "ui/window/output_tabs.h"
#include "ui/window/session.h"
#include "ui/window/view_area.h"

namespace fieldscope::ui {
namespace {

constexpr auto histogramTitle = "Histogram";
constexpr auto probesTitle = "Probes";
constexpr auto profileTitle = "Profile";
constexpr auto sectionTitle = "Section";

/// The tab is there while `placesOf` the view gives any, and comes to the front when they change.
template <class Places>
ChartPanel& addTab(OutputTabs& tabs, View& view, const QString& title, Chart* chart, Places placesOf) {
  ChartPanel* panel = tabs.makePanel(chart);
  using State = std::remove_cvref_t<std::invoke_result_t<Places, View&>>;
  auto follow = [&tabs, &view, panel, title, placesOf, shown = State{}]() mutable {
    const State now = std::invoke(placesOf, view);
    if (std::exchange(shown, now) != now) tabs.showPanel(panel, title, now != State{});
  };
  follow();
  QObject::connect(&view, &View::instrumentsChanged, panel, std::move(follow));
  return *panel;
}

PlotWidget* plotOf(ViewArea& area, Plot Picture::* plot, const QString& name, PlotDrawing drawing) {
  auto* widget = new PlotWidget(std::move(drawing));
  widget->setObjectName(name);
  QObject::connect(&area, &ViewArea::measuredPictureChanged, widget,
                   [=, &area] { widget->setPlot(area.measuredPicture().*plot); });
  return widget;
}

ProbePlot* probesOf(ViewArea& area, Session& session) {
  auto* plot = new ProbePlot;
  QObject::connect(&area, &ViewArea::measuredPictureChanged, plot, [plot, &area, &session] {
    plot->follow(area.measuredPicture(), area.viewport().view().pins(),
                 {session.showsPreview() ? std::filesystem::path() : session.resultFolder(), area.subtractedFolder()});
  });
  return plot;
}

}  // namespace

bool isInstrumentTitle(const QString& title) {
  return QStringList{histogramTitle, probesTitle, profileTitle, sectionTitle}.contains(title);
}

void addInstrumentTabs(OutputTabs& tabs, Session& session, ViewArea& area) {
  Viewport& viewport = area.viewport();
  View& view = viewport.view();
  const auto placing = [&](Instrument instrument) {
    return [instrument, &session, &view] { placeInstrument(instrument, session.document().sketch(), view); };
  };

  Chart* counts = plotOf(area, &Picture::histogram, "histogram plot",
                         {.bars = true, .headed = true, .notice = "No field on show has values to count."});
  ChartPanel& histogram = addTab(tabs, view, histogramTitle, counts, &View::histogram);
  histogram.addButton("remove", "Remove the histogram", [&view] { view.setHistogram(false); });

  ChartPanel& probes = addTab(tabs, view, probesTitle, probesOf(area, session), &View::pins);
  probes.addButton("plus", "Add a pin", placing(Instrument::pin));
  probes.addButton("remove", "Remove the last pin",
                   [&view] { view.setPins({view.pins().begin(), std::prev(view.pins().end())}); });

  Chart* values = plotOf(area, &Picture::profile, "profile plot", {.headed = true, .notice = "No field is on show."});
  ChartPanel& profile = addTab(tabs, view, profileTitle, values, &View::profileLine);
  profile.addButton("draw", "Redraw the profile", placing(Instrument::profile));
  profile.addButton("remove", "Remove the profile", [&view] { view.setProfileLine({}); });

  auto* cut = new SectionPlot;
  QObject::connect(&viewport, &Viewport::pictureChanged, cut,
                   [cut, &viewport] { cut->setPicture(viewport.picture()); });
  ChartPanel& section = addTab(tabs, view, sectionTitle, cut, &View::sectionLine);
  section.addButton("draw", "Redraw the section", placing(Instrument::section));
  section.addButton("remove", "Remove the section", [&view] { view.setSectionLine({}); });
}

}  // namespace fieldscope::ui

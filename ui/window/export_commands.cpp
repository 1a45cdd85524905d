#include "ui/window/export_commands.h"

#include <QRegularExpression>
#include <QToolBar>

#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/export/figure_dialog.h"
#include "ui/export/figure_renderer.h"
#include "ui/viewport/viewport.h"
#include "ui/window/output_tabs.h"

namespace fieldscope::ui {

ExportCommands::ExportCommands(Session& session, Viewport& viewport, QWidget* page)
    : QObject(page), session_(session), viewport_(&viewport), page_(page) {}

void ExportCommands::addTo(QToolBar& bar) {
  export_ = addCommand(&bar, {"image", "Export view", "Save the view as a figure", {"Ctrl+Shift+E"}},
                       [this] { exportView(); });
  product_ =
      addCommand(&bar, {"mesh", "Export", "Save it without a run, for other programs"}, [this] { exportProduct(); });
  product_->setVisible(false);
  connect(&session_, &Session::stateChanged, this, &ExportCommands::showState);
  connect(viewport_, &Viewport::pictureChanged, this, [this] { export_->setEnabled(true); });
  showState();
}

void ExportCommands::showState() {
  export_->setEnabled(viewport_->picture().scene != nullptr);
  const std::optional<Export>& product = session_.preview().preview().product;
  if (product) {
    product_->setText("Export " + toQt(product->name));
    product_->setVisible(true);
  }
  product_->setEnabled(product && !session_.preview().pending());
}

void ExportCommands::serve(OutputTabs& tabs) {
  connect(&tabs, &OutputTabs::figureRequested, this, &ExportCommands::exportChart);
  connect(&tabs, &OutputTabs::tableRequested, this, &ExportCommands::exportTable);
}

void ExportCommands::exportView() { offerFigure("Export the view", {}, figureOf(*viewport_), viewOptions_); }

void ExportCommands::exportChart(const QString& title, const Chart& chart) {
  offerFigure("Export " + title, title, chart.figure(), chartOptions_);
}

void ExportCommands::exportTable(const QString& title, const Chart& chart) {
  if (chart.isEmpty()) {
    emit failed({title + " has no values to export.", true});
    return;
  }
  chooseNewFile(page_, "Export " + title, suggestedFile(title, "csv"),
                [this, text = chart.csv()](const std::filesystem::path& file) {
                  exportText(this, text, file, announcement(file), complaint());
                });
}

void ExportCommands::offerFigure(const QString& title, const QString& name, const FigureMaker& make,
                                 FigureOptions& options) {
  auto* dialog = new FigureDialog(page_, title, make, options);
  connect(dialog, &QDialog::accepted, this, [=, this, &options] {
    options = dialog->options();
    chooseNewFile(page_, title, suggestedFile(name, dialog->extension()),
                  [this, make, options](const std::filesystem::path& file) {
                    emit announced("Exporting " + toQt(file) + "…");
                    exportFigure(this, make, options, file, announcement(file), complaint());
                  });
  });
  dialog->open();
}

std::filesystem::path ExportCommands::suggestedFile(const QString& name, const std::string& extension) const {
  std::filesystem::path file = session_.document().content().file();
  file.replace_extension();
  if (!name.isEmpty()) file += '-' + name.toLower().replace(QRegularExpression("\\W+"), "-").toStdString();
  return file += extension.starts_with('.') ? extension : '.' + extension;
}

Continuation ExportCommands::announcement(const std::filesystem::path& file) {
  return [this, file] { emit announced("Exported " + toQt(file)); };
}

FailureHandler ExportCommands::complaint() {
  return [this](const Failure& failure) { emit failed(failure); };
}

void ExportCommands::exportProduct() {
  const std::optional<Export>& product = session_.preview().preview().product;
  if (!product) return;
  const auto save = [this, write = product->write](const std::filesystem::path& file) {
    const auto job = [this, write, file]() -> Continuation {
      write(file);
      return announcement(file);
    };
    startJob(this, job, complaint());
  };
  chooseNewFile(page_, "Export the " + toQt(product->name), suggestedFile({}, product->extensions.front()), save,
                product->extensions);
}

}  // namespace fieldscope::ui

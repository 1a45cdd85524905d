#include "ui/window/export_commands.h"

#include <QProgressDialog>
#include <QRegularExpression>
#include <QToolBar>
#include <atomic>

#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/export/figure_dialog.h"
#include "ui/export/figure_renderer.h"
#include "ui/export/shown_dataset.h"
#include "ui/viewport/viewport.h"
#include "ui/window/output_tabs.h"

namespace fieldscope::ui {

ExportCommands::ExportCommands(Session& session, Viewport& viewport, QWidget* page)
    : QObject(page), session_(session), viewport_(&viewport), page_(page) {}

void ExportCommands::addTo(QToolBar& bar) {
  export_ = addCommand(&bar, {"image", "Export view", "Save the view as a figure", {"Ctrl+Shift+E"}},
                       [this] { exportView(*viewport_); });
  dataset_ = addCommand(&bar, {"dataset", "Export data", "Save the values that are shown, for other programs"},
                        [this] { exportDataset(); });
  video_ = addCommand(&bar, {"video", "Export video", "Save the run's frames as a video"}, [this] { exportVideo(); });
  for (QAction* action : {dataset_, video_}) action->setPriority(QAction::LowPriority);
  product_ =
      addCommand(&bar, {"mesh", "Export", "Save it without a run, for other programs"}, [this] { exportProduct(); });
  product_->setVisible(false);
  connect(&session_, &Session::stateChanged, this, &ExportCommands::showState);
  connect(viewport_, &Viewport::pictureChanged, this, [this] {
    export_->setEnabled(true);
    dataset_->setEnabled(viewport_->picture().subject() != nullptr);
  });
  showState();
}

void ExportCommands::showState() {
  export_->setEnabled(viewport_->picture().scene != nullptr);
  dataset_->setEnabled(viewport_->picture().subject() != nullptr);
  video_->setEnabled(session_.holdsResult() && !session_.resultFolder().empty());
  const std::optional<Export>& product = session_.preview().preview().product;
  if (product) {
    product_->setText("Export " + toQt(product->name));
    product_->setVisible(true);
  }
  product_->setEnabled(product && !session_.preview().pending());
}

void ExportCommands::serve(const OutputTabs& tabs) const {
  connect(&tabs, &OutputTabs::figureRequested, this, &ExportCommands::exportChart);
  connect(&tabs, &OutputTabs::tableRequested, this, &ExportCommands::exportTable);
}

void ExportCommands::exportView(Viewport& viewport) {
  offerFigure("Export the view", {}, figureOf(viewport), viewOptions_);
}

void ExportCommands::exportDataset() {
  const ShownDataset dataset = datasetOf(*viewport_);
  if (dataset.extensions.empty()) return;
  chooseNewFile(page_, "Export the data", suggestedFile(toQt(dataset.field), dataset.extensions.front()),
                std::bind_front(&ExportCommands::writeInBackground, this, dataset.write), dataset.extensions);
}

void ExportCommands::exportVideo() {
  if (!viewport_->source() || viewport_->picture().scene != viewport_->source()->scene()) return;
  auto* dialog = new FigureDialog(page_, "Export a video", figureOf(*viewport_), videoOptions_);
  dialog->offerVideo(videoExtensions());
  connect(dialog, &QDialog::accepted, this, [this, dialog, make = videoOf(*viewport_, session_.resultFolder())] {
    videoOptions_ = dialog->options();
    chooseNewFile(page_, "Export a video", suggestedFile({}, dialog->extension()),
                  std::bind_front(&ExportCommands::recordVideo, this, make));
  });
  dialog->open();
}

void ExportCommands::recordVideo(const VideoMaker& make, const std::filesystem::path& file) {
  const auto share = std::make_shared<std::atomic<double>>(0);
  auto* dialog = new QProgressDialog("Drawing the frames…", "Cancel", 0, 101, page_);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* tick = new QTimer(dialog);
  // The dialog alone holds the share, so the work ends when it goes, by Cancel or with its page.
  tick->callOnTimeout(dialog, [dialog, share] { dialog->setValue(qRound(100 * share->load())); });
  tick->start(200);
  connect(dialog, &QProgressDialog::canceled, dialog, &QObject::deleteLater);
  dialog->show();
  const auto job = [this, make, file, dialog, options = videoOptions_,
                    watched = std::weak_ptr(share)]() -> Continuation {
    make(file, options, [&](double done) {
      const auto shown = watched.lock();
      if (!shown) throw RunError("the video was cancelled");
      *shown = done;
    });
    return [this, dialog, file] {
      dialog->deleteLater();
      announcement(file)();
    };
  };
  startJob(dialog, job, [this, dialog](const Failure& failure) {
    dialog->deleteLater();
    emit failed(failure);
  });
}

bool ExportCommands::recording() const { return page_->findChild<QProgressDialog*>() != nullptr; }

void ExportCommands::writeInBackground(const std::function<void(const std::filesystem::path&)>& write,
                                       const std::filesystem::path& file) {
  const auto job = [this, write, file]() -> Continuation {
    write(file);
    return announcement(file);
  };
  startJob(this, job, complaint());
}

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
  chooseNewFile(page_, "Export the " + toQt(product->name), suggestedFile({}, product->extensions.front()),
                std::bind_front(&ExportCommands::writeInBackground, this, product->write), product->extensions);
}

}  // namespace fieldscope::ui

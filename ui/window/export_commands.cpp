#include "ui/window/export_commands.h"

#include <QLabel>
#include <QProgressDialog>
#include <QToolBar>
#include <atomic>

#include "engine/io/video.h"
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
    : FileOffers(page, [&session] { return session.document().content(); }),
      session_(session),
      viewport_(&viewport),
      page_(page) {}

void ExportCommands::addTo(QToolBar& bar) {
  QLabel* heading = plainLabel("Export", "muted");
  heading->setContentsMargins(2, 0, 2, 0);
  bar.addWidget(heading);
  export_ = addCommand(&bar, {"image", "Export view", "Save the view as a figure", {"Ctrl+Shift+E"}},
                       [this] { exportView(*viewport_); });
  dataset_ = addCommand(&bar, {"dataset", "Export data", "Save the values that are shown, for other programs"},
                        [this] { exportDataset(*viewport_); });
  video_ = addCommand(&bar, {"video", "Export video", "Save the run's frames as a video"}, [this] { exportVideo(); });
  product_ =
      addCommand(&bar, {"mesh", "Export", "Save it without a run, for other programs"}, [this] { exportProduct(); });
  for (const auto& [action, label] :
       {std::pair{export_, "view"}, {dataset_, "data"}, {video_, "video"}, {product_, ""}}) {
    action->setIconText(label);  // it follows the heading
    action->setPriority(QAction::HighPriority);
  }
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
    product_->setIconText(toQt(product->name));
    product_->setVisible(true);
  }
  product_->setEnabled(product && !session_.preview().pending());
}

void ExportCommands::serve(const OutputTabs& tabs) const {
  connect(&tabs, &OutputTabs::figureRequested, this, &ExportCommands::exportChart);
  connect(&tabs, &OutputTabs::tableRequested, this, &ExportCommands::exportTable);
}

void ExportCommands::exportView(Viewport& viewport) {
  offerFigure("Export the view", {}, figureOf(viewport), viewOptions_).offerFit();
}

void ExportCommands::exportDataset(Viewport& viewport) {
  const ShownDataset dataset = datasetOf(viewport);
  if (dataset.write) offerFile("Export the data", toQt(dataset.field), dataset.extensions, dataset.write);
}

void ExportCommands::exportVideo() {
  if (!viewport_->source() || viewport_->picture().scene != viewport_->source()->scene()) return;
  auto* dialog = new FigureDialog(page_, "Export a video", figureOf(*viewport_), videoOptions_);
  dialog->offerFit();
  dialog->offerVideo(video_extensions());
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
  dialog->setWindowTitle("Export a video");
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  auto* tick = new QTimer(dialog);
  // The dialog alone holds the share, so the work ends when it goes, by Cancel or with its page.
  tick->callOnTimeout(dialog, [dialog, share] { dialog->setValue(qRound(100 * share->load())); });
  tick->start(200);
  connect(dialog, &QProgressDialog::canceled, dialog, &QObject::deleteLater);
  dialog->show();
  const FileWriter write = make(videoOptions_, [watched = std::weak_ptr(share)](double done) {
    const auto shown = watched.lock();
    if (!shown) throw RunError("the video was cancelled");
    *shown = done;
  });
  const auto written = [this, dialog, file] {
    dialog->deleteLater();
    emit announced("Exported " + toQt(file));
  };
  writeInBackground(dialog, write, file, written, [this, dialog](const Failure& failure) {
    dialog->deleteLater();
    emit failed(failure);
  });
}

bool ExportCommands::recording() const { return page_->findChild<QProgressDialog*>() != nullptr; }

void ExportCommands::exportProduct() {
  if (const std::optional<Export>& product = session_.preview().preview().product)
    offerFile("Export the " + toQt(product->name), {}, product->extensions, product->write);
}

}  // namespace fieldscope::ui

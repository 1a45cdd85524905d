#include "ui/window/export_commands.h"

#include <QToolBar>

#include "ui/common/dialogs.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/export/figure.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

ExportCommands::ExportCommands(Session& session, Viewport& viewport, QWidget* page)
    : QObject(page), session_(session), viewport_(&viewport), page_(page) {}

void ExportCommands::addTo(QToolBar& bar) {
  export_ =
      addCommand(&bar, {"image", "Export view", "Save the view as a PNG", {"Ctrl+Shift+E"}}, [this] { exportView(); });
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

void ExportCommands::exportView() {
  exportPicture("Export the view", ".png", [this] { return viewport_->grabFigure(); });
}

void ExportCommands::exportPicture(const QString& title, const std::string& ending,
                                   const std::function<QImage()>& grab) {
  std::filesystem::path suggestion = session_.document().content().file();
  chooseNewFile(page_, title, suggestion.replace_extension() += ending,
                [this, grab](const std::filesystem::path& file) {
                  exportFigure(
                      this, grab(), file, [this, file] { emit announced("Exported " + toQt(file)); },
                      [this](const Failure& failure) { emit failed(failure); });
                });
}

void ExportCommands::exportProduct() {
  const std::optional<Export>& product = session_.preview().preview().product;
  if (!product) return;
  const auto save = [this, write = product->write](const std::filesystem::path& file) {
    const auto job = [this, write, file]() -> Continuation {
      write(file);
      return [this, file] { emit announced("Exported " + toQt(file)); };
    };
    startJob(this, job, [this](const Failure& failure) { emit failed(failure); });
  };
  std::filesystem::path suggestion = session_.document().content().file();
  chooseNewFile(page_, "Export the " + toQt(product->name), suggestion.replace_extension(product->extensions.front()),
                save, product->extensions);
}

}  // namespace fieldscope::ui

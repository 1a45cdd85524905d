#include "ui/export/figure.h"

#include <QBuffer>
#include <QImage>

#include "engine/io/files.h"
#include "engine/run/version.h"
#include "ui/common/strings.h"
#include "ui/viewport/viewport.h"

namespace fieldscope::ui {

void exportFigure(QObject* owner, QImage figure, const std::filesystem::path& file, const Continuation& saved,
                  const FailureHandler& failed) {
  figure.setText("Software", "Fieldscope " + toQt(version()));
  const auto write = [figure, file, saved] {
    QBuffer png;
    figure.save(&png, "PNG");
    write_file(file, png.data().toStdString());
    return saved;
  };
  startJob(owner, write, failed);
}

void exportFigure(Viewport& viewport, const std::filesystem::path& file, const Continuation& saved,
                  const FailureHandler& failed) {
  exportFigure(&viewport, viewport.grabFigure(), file, saved, failed);
}

}  // namespace fieldscope::ui

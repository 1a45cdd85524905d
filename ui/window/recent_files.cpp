#include "ui/window/recent_files.h"

#include <QSettings>

#include "ui/common/strings.h"

namespace fieldscope::ui {

QStringList recentFiles() { return QSettings().value("recent").toStringList(); }

void addRecentFile(const std::filesystem::path& path) {
  QStringList files = recentFiles();
  files.removeAll(toQt(path));
  files.prepend(toQt(path));
  QSettings().setValue("recent", files.mid(0, 6));
}

}  // namespace fieldscope::ui

#pragma once

#include <QStringList>
#include <filesystem>

namespace fieldscope::ui {

/// The cases, data files and results that were opened last, the newest first.
QStringList recentFiles();
void addRecentFile(const std::filesystem::path& path);

}  // namespace fieldscope::ui

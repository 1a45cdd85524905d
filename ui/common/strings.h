#pragma once

#include <QString>
#include <filesystem>
#include <string>

namespace fieldscope::ui {

inline QString toQt(const std::string& text) { return QString::fromStdString(text); }
inline QString toQt(const std::filesystem::path& path) { return toQt(path.string()); }
inline std::filesystem::path toPath(const QString& text) { return text.toStdString(); }

/// A tool tip that shows `text` as it is, even if it looks like HTML.
inline QString plainTip(const QString& text) { return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>"; }

/// For buttons and tabs, which take a single & for a shortcut.
inline QString plainTitle(QString text) { return text.replace("&", "&&"); }

}  // namespace fieldscope::ui

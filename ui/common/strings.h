#pragma once

#include <QString>
#include <filesystem>
#include <string>

namespace fieldscope::ui {

inline QString toQt(const std::string& text) { return QString::fromStdString(text); }
inline QString toQt(const std::filesystem::path& path) { return toQt(path.string()); }
inline std::filesystem::path toPath(const QString& text) { return text.toStdString(); }

/// As people type names: in any letter case, with a hyphen for a dash, and perhaps with spaces around them.
inline bool isSameName(const QString& first, const QString& second) {
  const auto folded = [](const QString& name) { return name.trimmed().toCaseFolded().replace(u'–', u'-'); };
  return folded(first) == folded(second);
}

/// A tool tip that shows `text` as it is, even if it looks like HTML.
inline QString plainTip(const QString& text) { return text.isEmpty() ? text : "<p>" + text.toHtmlEscaped() + "</p>"; }

/// For buttons and tabs, which take a single & for a shortcut.
inline QString plainTitle(QString text) { return text.replace("&", "&&"); }

inline QString withUnit(const QString& number, const std::string& unit) {
  return number + (unit.empty() || unit == "°" ? "" : " ") + toQt(unit);
}

/// "Speed (m/s)"
inline QString titled(const std::string& label, const std::string& unit) {
  return toQt(unit.empty() ? label : label + " (" + unit + ")");
}

}  // namespace fieldscope::ui

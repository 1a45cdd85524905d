#pragma once

#include <QStringList>
#include <string>

#include "engine/case/parameter.h"

namespace fieldscope::ui {

/// Decides which parts of a form are in sight.
struct FormFilter {
  bool advanced = false;
  bool searching = false;
  QStringList words;     ///< of the search, but for those that the enclosing sections have in their names
  std::string wanted;    ///< a path to unfold
  std::string selected;  ///< a path whose record stands out

  void search(const QString& text);
  /// The filter for a member of a section.
  FormFilter inside(const Parameter& member) const;
  /// Whether a member, or a parameter in it, has all the words.
  bool finds(const Parameter& member) const;
};

/// Whether `path` is `section`, or lies in it.
bool liesIn(const std::string& path, const std::string& section);

}  // namespace fieldscope::ui

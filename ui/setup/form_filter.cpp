#include "ui/setup/form_filter.h"

#include <algorithm>

#include "ui/common/strings.h"

namespace fieldscope::ui {

void FormFilter::search(const QString& text) {
  words = QString(text).replace('.', ' ').split(' ', Qt::SkipEmptyParts);
  searching = !words.isEmpty();
}

FormFilter FormFilter::inside(const Parameter& member) const {
  FormFilter narrowed = *this;
  if (words.isEmpty()) return narrowed;
  QString about = toQt(member.key + ' ' + member.label + ' ' + (member.children.empty() ? member.help : ""));
  for (const Choice& choice : member.choices) about += ' ' + toQt(choice.label);
  narrowed.words.removeIf([&](const QString& word) { return about.contains(word, Qt::CaseInsensitive); });
  return narrowed;
}

bool FormFilter::finds(const Parameter& member) const {
  const FormFilter narrowed = inside(member);
  return narrowed.words.isEmpty() ||
         std::ranges::any_of(member.children, [&](const Parameter& child) { return narrowed.finds(child); });
}

bool liesIn(const std::string& path, const std::string& section) {
  return path == section || path.starts_with(section + '.') || path.starts_with(section + '[');
}

}  // namespace fieldscope::ui

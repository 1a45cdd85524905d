#include "engine/io/nesting.h"

#include <algorithm>
#include <string>

namespace fieldscope {
namespace {

/// Of the comment or the string at the start of `text`.
std::size_t length_of_words(std::string_view text) {
  const char quote = text.front();
  if (quote == '#') return std::min(text.find('\n'), text.size());
  const std::string tripled(3, quote);
  const std::string_view end = std::string_view(tripled).substr(0, text.starts_with(tripled) ? 3 : 1);
  std::size_t i = end.size();
  while (i < text.size() && !text.substr(i).starts_with(end)) i += quote == '"' && text[i] == '\\' ? 2 : 1;
  return std::min(end.size() == 1 ? i + 1 : text.find_first_not_of(quote, i), text.size());
}

}  // namespace

bool is_nested_too_deeply(std::string_view text) {
  constexpr int deepest = 64;
  int brackets = 0;
  int dots = 0;
  while (!text.empty() && brackets <= deepest && dots <= deepest) {
    const char letter = text.front();
    if (letter == '[' || letter == '{') ++brackets;
    if (letter == ']' || letter == '}') brackets = std::max(brackets - 1, 0);
    if (letter == '.') ++dots;
    if (letter == ',' || letter == '\n') dots = 0;
    text.remove_prefix(letter == '#' || letter == '"' || letter == '\'' ? length_of_words(text) : 1);
  }
  return !text.empty();
}

}  // namespace fieldscope

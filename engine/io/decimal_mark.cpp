#include "engine/io/decimal_mark.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace fieldscope {

std::optional<double> parse_with_mark(std::string_view cell, char mark) {
  const char grouping = mark == '.' ? ',' : '.';
  if (mark == '.' && !cell.contains(grouping)) return parse_number(cell);
  std::string plain(cell);
  const std::size_t first_digit = plain.find_first_not_of("+-");
  std::size_t end = std::min(plain.find(mark), plain.size());
  while (end >= 5 && plain[end - 4] == grouping) {
    end -= 4;
    plain.erase(end, 1);
  }
  const bool well_grouped = plain.size() == cell.size() || (end - first_digit - 1 < 3 && plain[first_digit] != '0');
  if (!well_grouped || plain.contains(grouping)) return {};
  std::ranges::replace(plain, mark, '.');
  return parse_number(plain);
}

bool is_number(std::string_view cell) { return parse_with_mark(cell, '.') || parse_with_mark(cell, ','); }

char proven_decimal_mark(std::string_view cell) {
  if (cell.find_first_of(".,") == std::string_view::npos) return 0;
  const bool point = parse_with_mark(cell, '.').has_value();
  if (point == parse_with_mark(cell, ',').has_value()) return 0;
  return point ? '.' : ',';
}

std::string doubt_about_mark(std::string_view cell) {
  return fmt::format("'{}' may have a decimal mark or a thousands separator; write numbers like 1234.5", cell);
}

}  // namespace fieldscope

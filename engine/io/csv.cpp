#include "engine/io/csv.h"

#include <cmath>

#include <fmt/format.h>

namespace fieldscope {

std::string csv_text(std::string_view text) {
  std::string cell = text.find_first_of("=+-@\t\r") == 0 ? "'" : "";
  for (const char letter : text) cell.append(letter == '"' ? 2 : 1, letter);
  return cell.find_first_of(",;\"\t\r\n") == std::string::npos ? cell : '"' + cell + '"';
}

std::string csv_number(double number, int significant_digits) {
  return std::isnan(number) ? "" : fmt::format("{:.{}g}", number + 0, significant_digits);
}

}  // namespace fieldscope

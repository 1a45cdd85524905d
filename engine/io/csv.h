#pragma once

#include <string>
#include <string_view>

namespace fieldscope {

/// Text as one cell: quoted where need be, and behind an apostrophe where a spreadsheet would take it for a formula.
std::string csv_text(std::string_view text);

/// An empty cell for NaN.
std::string csv_number(double number, int significant_digits = 12);

}  // namespace fieldscope

#pragma once

// Numbers with a decimal point or comma.

#include <optional>
#include <string>
#include <string_view>

namespace fieldscope {

/// Reads a number with the decimal `mark`, in which the other of "." and "," may group thousands.
std::optional<double> parse_with_mark(std::string_view cell, char mark);
/// With either decimal mark.
bool is_number(std::string_view cell);
/// The only decimal mark with which the cell is a number, or 0.
char proven_decimal_mark(std::string_view cell);
/// The complaint about a number that proves neither.
std::string doubt_about_mark(std::string_view cell);

}  // namespace fieldscope

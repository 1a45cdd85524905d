#pragma once

#include <optional>
#include <string_view>

namespace fieldscope {

/// The size of `unit`, as people spell it, in the `wanted` one, such as "s", "mm" or "m³/s". Nothing if it is no such
/// unit.
std::optional<double> unit_size(std::string_view unit, std::string_view wanted);

bool is_known_unit(std::string_view unit);

/// Such as "in", "us", "N" and "A", which in a heading may as well mean inflow, upstream, a count or the first gauge.
bool is_also_a_word(std::string_view unit);

}  // namespace fieldscope

#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace fieldscope {

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
std::string joined(std::span<const std::string> parts, std::string_view separator = ", ");

/// A finite number, the same in every locale. Takes a plus sign and Fortran's `1.5D+03`.
std::optional<double> parse_number(std::string_view text);

/// The candidate with the smallest edit distance from `word`.
std::string nearest_word(std::string_view word, std::span<const std::string> candidates);

/// "26,000"
std::string format_count(std::size_t count);
/// "1.5 GB"
std::string format_bytes(std::size_t bytes);
/// "42 s", "3 min 05 s", "2 h 10 min"
std::string format_duration(double seconds);
/// "2.5 billion"
std::string format_large(double number);

/// The largest of 1, 2 or 5 times a power of ten that does not exceed `number`.
double round_down_nicely(double number);

}  // namespace fieldscope

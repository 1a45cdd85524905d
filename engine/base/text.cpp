#include "engine/base/text.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>
#include <vector>

#include <fmt/format.h>

namespace fieldscope {
namespace {

std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::ranges::iota(row, std::size_t{0});
  for (const char letter : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

std::string with_scale(double number, std::span<const char* const> names) {
  std::size_t scale = 0;
  for (; number >= 999.5 && scale + 1 < names.size(); ++scale) number /= 1000;
  return fmt::format("{:.3g}{}", number, names[scale]);
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  constexpr std::string_view blanks = " \t\r\n";
  const std::size_t first = text.find_first_not_of(blanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lower;
}

std::string joined(std::span<const std::string> parts, std::string_view separator) {
  std::string whole;
  for (const std::string& part : parts) whole.append(&part == parts.data() ? "" : separator).append(part);
  return whole;
}

std::optional<double> parse_number(std::string_view text) {
  text = trimmed(text);
  if (constexpr std::string_view minus = "−"; text.starts_with(minus))
    return parse_number("-" + std::string(text.substr(minus.size())));
  if (text.starts_with('+')) text.remove_prefix(1);
  double number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || !std::isfinite(number)) return {};
  const auto used = static_cast<std::size_t>(stop - text.data());
  if (used == text.size()) return number;
  if (text[used] != 'D' && text[used] != 'd') return {};
  return parse_number(std::string(text).replace(used, 1, 1, 'e'));
}

std::string nearest_word(std::string_view word, std::span<const std::string> candidates) {
  const auto nearest = std::ranges::min_element(candidates, {}, [&](const std::string& candidate) {
    return edit_distance(lower_case(word), lower_case(candidate));
  });
  return nearest == candidates.end() ? "" : *nearest;
}

std::string format_count(std::size_t count) {
  return count < 1000 ? std::to_string(count) : fmt::format("{},{:03}", format_count(count / 1000), count % 1000);
}

std::string format_bytes(std::size_t bytes) {
  return with_scale(static_cast<double>(bytes), std::array{" bytes", " kB", " MB", " GB", " TB", " PB", " EB"});
}

std::string format_large(double number) {
  return with_scale(number, std::array{"", " thousand", " million", " billion", " trillion"});
}

std::string format_duration(double seconds) {
  if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

double round_down_nicely(double number) {
  const double exponent = std::floor(std::log10(number) + 1e-9);
  const double leading = number / std::pow(10.0, exponent) + 1e-9;
  const auto times_power = [&](double digit) {
    return exponent < 0 ? digit / std::pow(10.0, -exponent) : digit * std::pow(10.0, exponent);
  };
  if (leading >= 5) return times_power(5);
  return times_power(leading >= 2 ? 2 : 1);
}

}  // namespace fieldscope

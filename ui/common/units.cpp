#include "ui/common/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

namespace fieldscope::ui {
namespace {

constexpr std::array prefixes{"p", "n", "µ", "m", "", "k", "M", "G", "T"};
constexpr int noPrefix = 4;
constexpr std::array<std::string_view, 3> onlyDivided{"m", "s", "m/s"};
constexpr std::array<std::string_view, 13> alsoMultiplied{"V", "V/m", "A", "W",   "eV",   "T",   "Pa",
                                                          "N", "N/m", "J", "J/m", "J/m²", "J/m³"};

}  // namespace

std::vector<Tick> HandyUnit::ticksWithin(Interval interval, int limit) const {
  std::vector<Tick> ticks = ui::ticksWithin({interval.min / size, interval.max / size}, limit);
  for (Tick& tick : ticks) tick.value *= size;
  return ticks;
}

HandyUnit handyUnit(const std::string& unit, Interval values, double small) {
  const double largest = std::max(std::abs(values.min), std::abs(values.max));
  const bool multiplied = std::ranges::count(alsoMultiplied, unit) > 0;
  const bool divided = multiplied || std::ranges::count(onlyDivided, unit) > 0;
  const double thousands = std::floor(std::log10(largest) / 3 + 1e-9);
  const bool suits = largest < small ? divided : multiplied && largest >= 1e4;
  if (!suits || !(std::abs(thousands) <= noPrefix)) return {unit};
  return {prefixes[noPrefix + static_cast<int>(thousands)] + unit, std::pow(1000, thousands)};
}

}  // namespace fieldscope::ui

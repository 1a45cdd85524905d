#include "engine/base/units.h"

#include <algorithm>
#include <array>
#include <string>

#include "engine/base/text.h"

namespace fieldscope {
namespace {

struct Unit {
  std::string_view spellings;  ///< each between bars
  std::string_view si_unit;
  double size;
};

constexpr std::array units{
    Unit{"|s|sec|secs|second|seconds|", "s", 1},
    Unit{"|min|mins|minute|minutes|", "s", 60},
    Unit{"|h|hr|hrs|hour|hours|", "s", 3600},
    Unit{"|d|day|days|", "s", 86400},
    Unit{"|m|metre|metres|meter|meters|", "m", 1},
    Unit{"|km|", "m", 1000},
    Unit{"|cm|", "m", 0.01},
    Unit{"|mm|", "m", 0.001},
    Unit{"|ft|foot|feet|", "m", 0.3048},
    Unit{"|fathom|fathoms|", "m", 1.8288},
    Unit{"|us survey foot|ftus|us-ft|", "m", 1200.0 / 3937},
    Unit{"|m³/s|m3/s|m^3/s|m3s|m3 s-1|cms|cumecs|", "m³/s", 1},
    Unit{"|kcfs|", "m³/s", 1000 * 0.3048 * 0.3048 * 0.3048},
    Unit{"|l/s|", "m³/s", 0.001},
    Unit{"|m³/h|m3/h|", "m³/s", 1.0 / 3600},
    Unit{"|cfs|cusecs|ft3/s|ft³/s|ft^3/s|", "m³/s", 0.3048 * 0.3048 * 0.3048},
};

const Unit* find_unit(std::string_view spelling) {
  const std::string wanted = "|" + lower_case(trimmed(spelling)) + "|";
  const auto* found =
      std::ranges::find_if(units, [&](const Unit& unit) { return unit.spellings.find(wanted) != std::string::npos; });
  return found == units.end() ? nullptr : found;
}

}  // namespace

std::optional<double> unit_size(std::string_view unit, std::string_view wanted) {
  const Unit* found = find_unit(unit);
  if (found == nullptr) found = find_unit(unit.substr(0, unit.find_first_of(" ,")));  // as in "m NAVD88"
  const Unit* target = find_unit(wanted);
  if (found == nullptr || target == nullptr || found->si_unit != target->si_unit) return {};
  return found->size / target->size;
}

bool is_known_unit(std::string_view unit) { return find_unit(unit) != nullptr; }

}  // namespace fieldscope

#include "engine/base/units.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>
#include <regex>
#include <string>

#include "engine/base/text.h"

namespace fieldscope {
namespace {

struct Unit {
  std::string_view spellings;  ///< each between bars; in lower case, unless the case tells two units apart
  std::string_view si_unit;
  double size;
};

constexpr double inch = 0.0254;
constexpr double pound_force = 4.4482216152605;

constexpr std::array units{
    Unit{"|ps|", "s", 1e-12},
    Unit{"|ns|nsec|nanosecond|nanoseconds|", "s", 1e-9},
    Unit{"|ms|msec|millisecond|milliseconds|", "s", 1e-3},
    Unit{"|us|\u00b5s|\u03bcs|usec|microsecond|microseconds|", "s", 1e-6},
    Unit{"|s|sec|secs|second|seconds|", "s", 1},
    Unit{"|min|mins|minute|minutes|", "s", 60},
    Unit{"|h|hr|hrs|hour|hours|", "s", 3600},
    Unit{"|d|day|days|", "s", 86400},
    Unit{"|m|metre|metres|meter|meters|", "m", 1},
    Unit{"|km|", "m", 1000},
    Unit{"|cm|centimeter|centimeters|centimetre|centimetres|", "m", 0.01},
    Unit{"|mm|millimeter|millimeters|millimetre|millimetres|", "m", 0.001},
    Unit{"|um|\u00b5m|\u03bcm|micron|microns|", "m", 1e-6},
    Unit{"|in|inch|inches|", "m", inch},
    Unit{"|ft|foot|feet|", "m", 0.3048},
    Unit{"|fathom|fathoms|", "m", 1.8288},
    Unit{"|us survey foot|ftus|us-ft|", "m", 1200.0 / 3937},
    Unit{"|m³/s|m3/s|m^3/s|m3s|m3 s-1|cms|cumecs|", "m³/s", 1},
    Unit{"|kcfs|", "m³/s", 1000 * 0.3048 * 0.3048 * 0.3048},
    Unit{"|l/s|", "m³/s", 0.001},
    Unit{"|m³/h|m3/h|", "m³/s", 1.0 / 3600},
    Unit{"|cfs|cusecs|ft3/s|ft³/s|ft^3/s|", "m³/s", 0.3048 * 0.3048 * 0.3048},
    Unit{"|m²/s|m2/s|m^2/s|m2 s-1|meter^2/s|meter^2/sec|", "m²/s", 1},
    Unit{"|cm²/s|cm2/s|cm^2/s|centimeter^2/s|centimeter^2/sec|", "m²/s", 1e-4},
    Unit{"|m/s|m s-1|m s**-1|m s^-1|m.s-1|m/sec|meter/s|", "m/s", 1},
    Unit{"|cm/s|cm s-1|cm/sec|centimeter/s|", "m/s", 0.01},
    Unit{"|km/h|kph|", "m/s", 1 / 3.6},
    Unit{"|mph|", "m/s", 0.44704},
    Unit{"|kt|kts|knot|knots|", "m/s", 1852.0 / 3600},
    Unit{"|°|deg|degree|degrees|degt|", "°", 1},
    Unit{"|rad|radian|radians|", "°", 180 / std::numbers::pi},
    Unit{"|mm/s|mm s-1|", "m/s", 1e-3},
    Unit{"|pa|n/m2|n/m²|n/m^2|", "Pa", 1},
    Unit{"|mPa|", "Pa", 1e-3},
    Unit{"|hpa|mb|mbar|millibar|millibars|", "Pa", 100},
    Unit{"|kpa|", "Pa", 1e3},
    Unit{"|mpa|n/mm2|n/mm²|n/mm^2|", "Pa", 1e6},
    Unit{"|gpa|", "Pa", 1e9},
    Unit{"|psi|", "Pa", pound_force / (inch * inch)},
    Unit{"|ksi|", "Pa", 1000 * pound_force / (inch * inch)},
    Unit{"|n|newton|newtons|", "N", 1},
    Unit{"|mN|", "N", 1e-3},
    Unit{"|kn|", "N", 1e3},
    Unit{"|mn|", "N", 1e6},
    Unit{"|lbf|", "N", pound_force},
    Unit{"|V|volt|volts|", "V", 1},
    Unit{"|mV|", "V", 1e-3},
    Unit{"|kv|", "V", 1e3},
    Unit{"|A|amp|amps|ampere|amperes|", "A", 1},
    Unit{"|mA|", "A", 1e-3},
    Unit{"|ev|", "eV", 1},
    Unit{"|kev|", "eV", 1e3},
    Unit{"|T|tesla|", "T", 1},
    Unit{"|mt|", "T", 1e-3},
    Unit{"|G|Gs|gauss|", "T", 1e-4},
    Unit{"|kG|", "T", 0.1},
    Unit{"|cycle|cycles|", "cycles", 1},
    Unit{"|kcycles|kilocycles|", "cycles", 1e3},
};

std::optional<Unit> listed_unit(std::string_view spelling) {
  const std::string exact = "|" + std::string(trimmed(spelling)) + "|";
  for (const std::string& wanted : {exact, lower_case(exact)}) {
    const auto* found = std::ranges::find_if(units, [&](const Unit& unit) { return unit.spellings.contains(wanted); });
    if (found != units.end()) return *found;
  }
  return {};
}

/// A stress times the root of a length: MPa√m, MPa m^0.5, ksi sqrt(in).
std::optional<Unit> stress_intensity_unit(const std::string& spelling) {
  static const std::regex form(
      R"(([a-z]*(?:pa|si))(?:[ *.-]|·)*(?:(?:√|sqrt) ?\(?([a-z]+)\)?|([a-z]+)\^?\(?(?:0\.5|1/2|½)\)?))",
      std::regex::icase);
  std::smatch parts;
  if (!std::regex_match(spelling, parts, form)) return {};
  const std::optional<Unit> stress = listed_unit(parts.str(1));
  const std::optional<Unit> length = listed_unit(parts.str(2) + parts.str(3));
  if (!stress || !length || length->si_unit != "m") return {};
  return Unit{{}, "Pa√m", stress->size * std::sqrt(length->size)};
}

std::optional<Unit> find_unit(std::string_view spelling) {
  if (lower_case(spelling).ends_with("/cycle")) return listed_unit(spelling.substr(0, spelling.rfind('/')));
  const std::optional<Unit> listed = listed_unit(spelling);
  return listed || spelling.size() > 32 ? listed : stress_intensity_unit(std::string(trimmed(spelling)));
}

}  // namespace

std::optional<double> unit_size(std::string_view unit, std::string_view wanted) {
  if (unit.starts_with("in ")) unit.remove_prefix(3);  // as in "level (in m)"
  if (wanted == "m/s" && lower_case(unit) == "kn") unit = "knots";
  std::optional<Unit> found = find_unit(unit);
  if (!found) found = find_unit(unit.substr(0, unit.find_first_of(" ,")));  // as in "m NAVD88"
  const std::optional<Unit> target = find_unit(wanted);
  if (!found || !target || found->si_unit != target->si_unit) return {};
  return found->size / target->size;
}

bool is_known_unit(std::string_view unit) { return find_unit(unit).has_value(); }

bool is_also_a_word(std::string_view unit) {
  return std::ranges::count(std::array{"in", "us", "n", "a", "v", "t", "g", "gs", "ns", "ps", "kg", "ma", "mt"},
                            lower_case(unit)) > 0;
}

}  // namespace fieldscope

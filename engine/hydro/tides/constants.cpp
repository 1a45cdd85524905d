#include "engine/hydro/tides/constants.h"

#include <algorithm>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/io/files.h"
#include "engine/io/json.h"
#include "engine/io/table_layout.h"

namespace fieldscope::hydro {
namespace {

constexpr double largest_amplitude = 15;  // m

bool is_json(const std::filesystem::path& file) { return lower_case(file.extension().string()) == ".json"; }

/// Collects constants, and refuses those that cannot be right.
class Collector {
 public:
  explicit Collector(const Subset& subset) : subset_(subset) {}

  /// Returns whether it was wanted.
  bool add(std::string_view name, double amplitude, double phase, Point place = {}) {
    if (amplitude == 0 && !find_constituent(name)) return false;
    const std::optional<Constituent> constituent = subset_.pick(name);
    if (!constituent) return false;
    if (amplitude < 0 || amplitude > largest_amplitude)
      throw InputError(fmt::format("{} has an amplitude of {:.6g} m; is its unit stated?", name, amplitude));
    if (std::abs(phase) > 720) throw InputError(fmt::format("{} has a phase of {:.6g}°", name, phase));
    if (!seen_.emplace(constituent->name, place.x, place.y).second)
      throw InputError(fmt::format("{} comes twice for one place", name));
    table.constants.push_back({*constituent, lagging(amplitude, phase)});
    return true;
  }

  TideTable table;

 private:
  const Subset& subset_;
  std::set<std::tuple<std::string, double, double>> seen_;
};

/// As in the Neaps tide database, or from NOAA's metadata service.
TideTable station_in(const Value& station, const Subset& subset) {
  const bool from_noaa = station["harmonic_constituents"].is_null();
  const Value& listed = station[from_noaa ? "HarmonicConstituents" : "harmonic_constituents"];
  if (!listed.is_list() || listed.list().empty()) throw InputError("there is no list 'harmonic_constituents'");
  const std::string unit = station["units"].is_text() ? station["units"].text() : "m";
  const std::optional<double> size = unit_size(unit, "m");
  if (!size) throw InputError(fmt::format("the amplitudes are in '{}', which cannot be converted to m", unit));
  const char* phase = from_noaa ? "phase_GMT" : "phase";
  Collector found(subset);
  for (const Value& entry : listed.list()) {
    if (!entry["name"].is_text() || !entry["amplitude"].is_number() || !entry[phase].is_number())
      throw InputError(fmt::format("each constituent needs a 'name', and numbers for 'amplitude' and '{}'", phase));
    found.add(entry["name"].text(), entry["amplitude"].number() * *size, entry[phase].number());
  }
  return std::move(found.table);
}

struct Columns {
  std::size_t name = 0;
  std::size_t amplitude = 1;
  std::size_t phase = 2;
};

std::optional<Columns> columns_of(const Table& table) {
  if (!table.has_header())
    return table.columns() == 3 && find_constituent(table.text(0, 0)) ? std::optional(Columns{}) : std::nullopt;
  const auto name = table.find({"constituent", "con", "const", "component", "tide", "name"});
  const auto amplitude = table.find({"amplitude", "amp", "ampl", "a", "h"});
  const auto phase = table.find({"phase", "phase_gmt", "phase lag", "pha", "lag", "g"});
  if (!name || !amplitude || !phase) return {};
  return Columns{*name, *amplitude, *phase};
}

TideTable rows_in(const std::filesystem::path& file, const Subset& subset) {
  const Table table(file);
  const std::optional<Columns> columns = columns_of(table);
  if (!columns) table.fail("expected the columns constituent, amplitude and phase");
  const std::vector<double> amplitudes = table.numbers(columns->amplitude, "m");
  const std::vector<double> phases = table.numbers(columns->phase, "°");
  const std::vector<NamedPoint> points = y_column(table) ? read_points(file) : std::vector<NamedPoint>{};
  const std::optional<std::size_t> node = points.empty() ? table.find({"node"}) : std::nullopt;
  Collector found(subset);
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const Point place = points.empty() ? Point{node ? table.number(row, *node) : 0} : points[row].position;
    try {
      if (!found.add(table.text(row, columns->name), amplitudes[row], phases[row], place)) continue;
    } catch (const InputError& error) {
      table.fail(error.what(), row);
    }
    if (node) found.table.nodes.push_back(place.x);
    if (!points.empty()) found.table.positions.push_back(place);
  }
  return std::move(found.table);
}

}  // namespace

std::complex<double> lagging(double amplitude, double phase) { return amplitude * std::polar(1.0, -phase * degree); }

std::vector<double> predict_tide(std::span<const TidalConstant> constants, std::optional<Date> start,
                                 std::span<const double> times) {
  std::vector<double> levels(times.size());
  for (const auto& [constituent, amplitude] : constants) {
    const std::complex<double> at_start = amplitude * constituent.phasor(start);
    for (std::size_t i = 0; i < times.size(); ++i)
      levels[i] += (at_start * std::polar(1.0, constituent.speed * times[i])).real();
  }
  return levels;
}

Subset::Subset(std::string_view names) {
  for (const std::string& name : listed_names(names)) wanted_.push_back(constituent_named(name));
}

std::optional<Constituent> Subset::pick(std::string_view name) const {
  if (wanted_.empty()) return constituent_named(name);
  const std::optional<Constituent> found = find_constituent(name);
  return found && std::ranges::count(wanted_, *found) > 0 ? found : std::nullopt;
}

bool holds_constants(const std::filesystem::path& file) { return is_json(file) || columns_of(Table(file)); }

TideTable read_tide_table(const std::filesystem::path& file, const Subset& subset) {
  if (!is_json(file)) return rows_in(file, subset);
  const std::string text = read_text(file);
  try {
    return station_in(from_json(text), subset);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file.string(), error.what()));
  }
}

}  // namespace fieldscope::hydro

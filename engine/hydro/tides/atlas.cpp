#include "engine/hydro/tides/atlas.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/base/errors.h"
#include "engine/base/units.h"
#include "engine/io/netcdf_grid.h"

namespace fieldscope::hydro {
namespace {

using Amplitudes = std::vector<std::complex<double>>;

constexpr int nodes_inland = 10;

/// Two variables that hold a complex amplitude: its size and lag, or else its real and imaginary parts.
struct Pair {
  const char* first;
  const char* second;
  bool polar;
  Amplitudes AtlasTide::* quantity;
  const char* axes;  ///< the suffix of its longitudes and latitudes
};

constexpr std::array pairs{
    Pair{"amplitude", "phase", true, &AtlasTide::level, ""},
    Pair{"Ha", "Hg", true, &AtlasTide::level, ""},
    Pair{"Ua", "Ug", true, &AtlasTide::east, ""},
    Pair{"Va", "Vg", true, &AtlasTide::north, ""},
    Pair{"hRe", "hIm", false, &AtlasTide::level, "_z"},
    Pair{"uRe", "uIm", false, &AtlasTide::east, "_u"},
    Pair{"vRe", "vIm", false, &AtlasTide::north, "_v"},
    Pair{"URe", "UIm", false, &AtlasTide::east, "_u"},
    Pair{"VRe", "VIm", false, &AtlasTide::north, "_v"},
};

/// TPXO names them in a variable, GOT in an attribute, and the others in the name of the file.
std::vector<std::string> names_in(const NetcdfReader& file) {
  if (file.has("con")) return file.texts("con");
  if (const std::string name = file.attribute("", "Constituent"); !name.empty()) return {name};
  std::string stem = file.path().stem().string();
  std::ranges::replace_if(stem, [](char letter) { return letter == '_' || letter == '.' || letter == '-'; }, ' ');
  for (const std::string& word : listed_names(stem)) {
    if (find_constituent(word)) return {word};
  }
  return {file.path().stem().string()};
}

/// A field of amplitudes that is NaN on land.
class Sea {
 public:
  Sea(const NetcdfGrid& grid, Amplitudes values) : grid_(grid), values_(std::move(values)) {}

  std::complex<double> at(Point degrees) const {
    const Graticule& nodes = grid_.nodes();
    const Point place = nodes.place_of(degrees);
    const std::size_t column = std::min(static_cast<std::size_t>(place.x), nodes.longitudes.size() - 2);
    const std::size_t row = std::min(static_cast<std::size_t>(place.y), nodes.latitudes.size() - 2);
    const auto along_row = [&](std::size_t y) {
      const std::size_t first = y * nodes.longitudes.size() + column;
      return filled(first) + (filled(first + 1) - filled(first)) * (place.x - static_cast<double>(column));
    };
    const std::complex<double> south = along_row(row);
    return south + (along_row(row + 1) - south) * (place.y - static_cast<double>(row));
  }

 private:
  bool is_sea(std::size_t node) const { return std::isfinite(values_[node].real() + values_[node].imag()); }

  std::complex<double> filled(std::size_t node) const {
    if (is_sea(node)) return values_[node];
    const Graticule& nodes = grid_.nodes();
    const Point here = nodes.node(node);
    const auto columns = std::ssize(nodes.longitudes);
    const auto column = static_cast<std::ptrdiff_t>(node) % columns;
    const auto row = static_cast<std::ptrdiff_t>(node) / columns;
    double least = INFINITY;
    std::complex<double> nearest;
    for (auto y = row - nodes_inland; y <= row + nodes_inland; ++y) {
      for (auto x = column - nodes_inland; x <= column + nodes_inland; ++x) {
        if (x < 0 || x >= columns || y < 0 || y >= std::ssize(nodes.latitudes) || !is_sea(y * columns + x)) continue;
        const Point apart = nodes.node(y * columns + x) - here;
        const double distance = std::hypot(apart.x * std::cos(here.y * degree), apart.y);
        if (distance < least) std::tie(least, nearest) = std::pair(distance, values_[y * columns + x]);
      }
    }
    if (std::isinf(least))
      grid_.fail(
          fmt::format("has no sea within {} nodes of longitude {:.5g}, latitude {:.5g}", nodes_inland, here.x, here.y));
    return nearest;
  }

  const NetcdfGrid& grid_;
  Amplitudes values_;
};

class AtlasReader {
 public:
  AtlasReader(std::span<const AtlasPlace> places, const Subset& subset) : places_(places), subset_(subset) {
    for (const AtlasPlace& place : places) region_.include(place.degrees);
  }

  void read(const NetcdfReader& file) {
    if (file.has("hz") && !file.has("hRe")) return;  // TPXO's grid lies among its other files
    const auto is_held = [&](const Pair& pair) {
      // The sign of the imaginary part is TPXO's only where the rest of the layout is.
      return file.has(pair.first) && file.has(pair.second) && (pair.polar || file.has("con"));
    };
    if (std::ranges::none_of(pairs, is_held))
      throw InputError(file.path().string() +
                       " is no tide atlas: it has neither amplitude and phase, nor hRe, hIm and con");
    const std::vector<std::string> names = names_in(file);
    for (std::size_t index = 0; index < names.size(); ++index) {
      AtlasTide* tide = tide_named(file, names[index]);
      for (const Pair& pair : pairs) {
        if (tide == nullptr || !is_held(pair)) continue;
        Amplitudes& amplitudes = tide->*pair.quantity;
        if (!amplitudes.empty())
          throw InputError(fmt::format("{}: another file has {} too", file.path().string(), names[index]));
        amplitudes = interpolate(
            file, pair,
            names.size() > 1 ? NetcdfGrid::Layer{{file.dimensions("con").front(), index}} : NetcdfGrid::Layer{});
      }
    }
  }

  std::vector<AtlasTide> tides;

 private:
  /// Null if it is not wanted.
  AtlasTide* tide_named(const NetcdfReader& file, const std::string& name) {
    try {
      const std::optional<Constituent> constituent = subset_.pick(name);
      if (!constituent) return nullptr;
      const auto found = std::ranges::find(tides, *constituent, &AtlasTide::constituent);
      return found == tides.end() ? &tides.emplace_back(*constituent) : &*found;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", file.path().string(), error.what()));
    }
  }

  Amplitudes interpolate(const NetcdfReader& file, const Pair& pair, const NetcdfGrid::Layer& layer) const {
    const NetcdfGrid first(file, pair.first, region_, nodes_inland, pair.axes);
    const NetcdfGrid second(file, pair.second, region_, nodes_inland, pair.axes);
    if (first.nodes() != second.nodes()) second.fail(fmt::format("is not on the grid of '{}'", pair.first));
    const bool is_level = pair.quantity == &AtlasTide::level;
    const bool is_velocity = !is_level && unit_size(file.attribute(pair.first, "units"), "m/s");
    const char* flow_unit = is_velocity ? "m/s" : "m²/s";
    const double size = first.unit_size(is_level ? "m" : flow_unit);
    const double angle_size = unit_size(file.attribute(pair.second, "units"), "°").value_or(1);

    const std::vector<double> a = first.read(layer);
    const std::vector<double> b = second.read(layer);
    Amplitudes values(a.size(), NAN);
    for (std::size_t node = 0; node < a.size(); ++node) {
      if (std::isnan(a[node] + b[node]) || (a[node] == 0 && b[node] == 0)) continue;
      values[node] = size * (pair.polar ? lagging(a[node], b[node] * angle_size) : std::complex(a[node], b[node]));
    }
    const Sea sea(first, std::move(values));
    Amplitudes found;
    for (const AtlasPlace& place : places_) found.push_back(sea.at(place.degrees) * (is_velocity ? place.depth : 1));
    return found;
  }

  std::span<const AtlasPlace> places_;
  const Subset& subset_;
  Box region_;
};

}  // namespace

std::vector<AtlasTide> read_atlas(std::span<const std::filesystem::path> files, std::span<const AtlasPlace> places,
                                  const Subset& subset) {
  AtlasReader reader(places, subset);
  for (const std::filesystem::path& file : files) reader.read(NetcdfReader(file));
  for (const AtlasTide& tide : reader.tides) {
    if (tide.level.empty())
      throw InputError(fmt::format("the files have currents of {}, but no levels", tide.constituent.name));
    if (tide.east.size() != tide.north.size())
      throw InputError(fmt::format("the files have only one component of the currents of {}", tide.constituent.name));
  }
  return std::move(reader.tides);
}

}  // namespace fieldscope::hydro

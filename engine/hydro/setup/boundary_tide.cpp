#include "engine/hydro/setup/boundary_tide.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/hydro/setup/mesh_lines.h"
#include "engine/hydro/tides/atlas.h"

namespace fieldscope::hydro {
namespace {

struct Sample {
  Point position;
  std::complex<double> amplitude;
};

/// Linear between the nearest sample and the nearest beyond `point`, and constant past the ends.
std::complex<double> between_samples(const std::vector<Sample>& samples, Point point) {
  const auto distance = [&](const Sample& sample) { return length(sample.position - point); };
  const Sample& near = *std::ranges::min_element(samples, {}, distance);
  const Sample* far = nullptr;
  for (const Sample& sample : samples) {
    const bool is_beyond = dot(point - near.position, sample.position - near.position) > 0;
    if (is_beyond && (far == nullptr || distance(sample) < distance(*far))) far = &sample;
  }
  if (far == nullptr) return near.amplitude;
  const Point span = far->position - near.position;
  return near.amplitude + (far->amplitude - near.amplitude) * (dot(point - near.position, span) / dot(span, span));
}

class TideLayout {
 public:
  TideLayout(const Boundary& boundary, const Terrain& terrain)
      : boundary_(boundary), terrain_(terrain), mesh_(*terrain.mesh) {
    for (const auto [cell, side] : boundary.sides) {
      const auto [from, to] = mesh_.cells[cell].side(side);
      const Point along = mesh_.nodes[to] - mesh_.nodes[from];
      midpoints_.push_back(mesh_.nodes[from] + along * 0.5);
      inward_.push_back(turned_right(along) * (-1 / length(along)));
    }
  }

  void add_uniform(const TidalConstant& constant) {
    add({constant.constituent, std::vector(midpoints_.size(), constant.amplitude)});
  }

  void add_table(const TideTable& table) {
    if (table.is_uniform()) {
      for (const TidalConstant& constant : table.constants) add_uniform(constant);
      return;
    }
    const std::vector<Point> positions = table.nodes.empty() ? on_plane(table.positions) : at_nodes(table.nodes);
    std::set<std::string> done;
    for (const TidalConstant& first : table.constants) {
      if (!done.insert(first.constituent.name).second) continue;
      std::vector<Sample> samples;
      for (std::size_t row = 0; row < positions.size(); ++row) {
        if (table.constants[row].constituent == first.constituent)
          samples.push_back({positions[row], table.constants[row].amplitude});
      }
      SideTide tide{first.constituent};
      for (const Point midpoint : midpoints_) tide.level.push_back(between_samples(samples, midpoint));
      add(std::move(tide));
    }
  }

  void add_atlas(std::span<const std::filesystem::path> files, const Subset& subset, const Geography& geography) {
    std::vector<AtlasPlace> places;
    std::vector<Point> degrees;
    for (std::size_t i = 0; i < midpoints_.size(); ++i) {
      const double depth = value_at(boundary_.forcing, 0) - mesh_.mean_height(mesh_.cells[boundary_.sides[i].cell]);
      places.push_back({degrees.emplace_back(geography.degrees_at(midpoints_[i])), std::max(depth, 0.0)});
    }
    const std::vector<Point> north = geography.north_at(degrees);
    for (AtlasTide& found : read_atlas(files, places, subset)) {
      SideTide tide{found.constituent, std::move(found.level)};
      for (std::size_t i = 0; i < found.east.size() && boundary_.type == BoundaryType::flather; ++i)
        tide.inflow.push_back(found.east[i] * dot(turned_right(north[i]), inward_[i]) +
                              found.north[i] * dot(north[i], inward_[i]));
      add(std::move(tide));
    }
  }

  bool has(const std::string& name) const {
    return std::ranges::any_of(tides, [&](const SideTide& tide) { return tide.constituent.name == name; });
  }

  std::vector<SideTide> tides;

 private:
  void add(SideTide tide) {
    if (has(tide.constituent.name)) throw InputError(fmt::format("the boundary has {} twice", tide.constituent.name));
    tides.push_back(std::move(tide));
  }

  std::vector<Point> on_plane(std::vector<Point> positions) const {
    terrain_.projection.to_plane(positions);
    const Box box = bounds_of(mesh_.nodes);
    if (std::ranges::none_of(positions, [&](Point point) { return is_near(box, point); }))
      throw InputError("none of the table's positions is near the mesh; " + extent_hint(terrain_));
    return positions;
  }

  std::vector<Point> at_nodes(const std::vector<double>& numbers) const {
    std::set<double> outer;
    for (const auto [cell, side] : outer_sides(mesh_, *terrain_.neighbours))
      outer.insert(mesh_.cells[cell].corner(side) + 1);
    std::vector<Point> positions;
    for (const double number : numbers) {
      if (!outer.contains(number))
        throw InputError(
            fmt::format("node {} is not on the mesh's outline; nodes count from 1, in the file's order", number));
      positions.push_back(mesh_.nodes[static_cast<std::size_t>(number) - 1]);
    }
    return positions;
  }

  const Boundary& boundary_;
  const Terrain& terrain_;
  const Mesh& mesh_;
  std::vector<Point> midpoints_;
  std::vector<Point> inward_;
};

TidalConstant constant_of(const ConstituentSettings& typed) {
  const auto is_plain = [](unsigned char letter) { return std::isalnum(letter) != 0 || letter == '_'; };
  if (typed.period && !std::ranges::all_of(typed.name, is_plain))
    throw InputError("it names files, so use only letters, digits and _");
  return {typed.period ? Constituent{typed.name, full_turn / *typed.period, false} : constituent_named(typed.name),
          lagging(typed.amplitude, typed.phase)};
}

}  // namespace

std::vector<SideTide> tide_along(const Boundary& boundary, const TideSettings& settings, const std::string& key,
                                 const Terrain& terrain, const std::optional<Geography>& geography) {
  TideLayout layout(boundary, terrain);
  const Subset subset = blaming(key + ".only", [&] { return Subset(settings.only); });
  blaming(key + ".tide", [&] {
    std::vector<std::filesystem::path> atlas;
    for (const std::filesystem::path& file : settings.files) {
      if (lower_case(file.extension().string()).starts_with(".nc")) {
        atlas.push_back(file);
      } else {
        layout.add_table(read_tide_table(file, subset));
      }
    }
    if (!atlas.empty()) layout.add_atlas(atlas, subset, required(geography, "a tide atlas"));
  });
  for (const Constituent& wanted : subset.wanted()) {
    if (!layout.has(wanted.name)) throw InputError(fmt::format("no file in 'tide' has {}", wanted.name), key + ".only");
  }
  for (std::size_t index = 0; index < settings.constituents.size(); ++index) {
    blaming(record_path(key + ".constituents", index) + ".name",
            [&] { layout.add_uniform(constant_of(settings.constituents[index])); });
  }
  std::erase_if(layout.tides, [](const SideTide& tide) {
    return std::ranges::all_of(tide.level, [](std::complex<double> level) { return level == 0.0; });
  });
  if (layout.tides.size() > Boundary::most_harmonics) {
    throw InputError(
        fmt::format("the tide has {} constituents; the limit is {}", layout.tides.size(), Boundary::most_harmonics),
        key + ".only");
  }
  return std::move(layout.tides);
}

Harmonic harmonic_of(const SideTide& tide, std::optional<Date> start) {
  Harmonic harmonic{tide.constituent.speed, tide.level, tide.inflow};
  const std::complex<double> phasor = tide.constituent.phasor(start);
  for (std::complex<double>& amplitude : harmonic.level) amplitude *= phasor;
  for (std::complex<double>& amplitude : harmonic.inflow) amplitude *= phasor;
  return harmonic;
}

}  // namespace fieldscope::hydro

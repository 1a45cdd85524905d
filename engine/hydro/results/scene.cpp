#include "engine/hydro/results/scene.h"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>

#include "engine/hydro/results/harmonics.h"

namespace fieldscope::hydro {
namespace {

std::vector<Field> terrain_fields(const Model& model) {
  const Roughness& roughness = roughness_of(model.drag_law);
  return {
      {"bed", "Bed elevation", "m", "bed", Palette::terrain, Location::node, Cadence::constant},
      {roughness.key, roughness.label, roughness.unit, "bed", Palette::sequential, Location::cell, Cadence::constant},
  };
}

std::vector<Field> water_fields(const Setup& setup, bool running) {
  const Model& model = setup.model;
  using enum Palette;
  std::vector<Field> fields{{"depth", "Depth", "m", "level", water},
                            {"level", "Water level", "m", "level", sequential}};
  // A tide or a tsunami hardly changes the depth of the sea, so there the level is shown first.
  const auto has = [&](BoundaryType type) { return std::ranges::count(model.boundaries, type, &Boundary::type) > 0; };
  const bool is_tidal =
      std::ranges::any_of(model.boundaries, [](const Boundary& boundary) { return !boundary.tide.empty(); });
  if (is_tidal || !model.weather.times.empty() ||
      ((has(BoundaryType::level) || has(BoundaryType::flather)) && !has(BoundaryType::discharge)))
    std::swap(fields[0], fields[1]);
  if (!running) return fields;
  fields.insert(fields.end(),
                {
                    {"speed", "Speed", "m/s", "level", sequential},
                    {"velocity_x", "Velocity, x", "m/s", "level", diverging},
                    {"velocity_y", "Velocity, y", "m/s", "level", diverging},
                    {"max_depth", "Maximum depth", "m", "max_level", water, Location::cell, Cadence::cumulative},
                    {"max_level", "Maximum level", "m", "max_level", sequential, Location::cell, Cadence::cumulative},
                    {"max_speed", "Maximum speed", "m/s", "max_level", sequential, Location::cell, Cadence::cumulative},
                    {"arrival_time", "Arrival time", "s", "max_level", sequential, Location::cell, Cadence::cumulative},
                });
  std::ranges::move(harmonic_fields(setup.analysis), std::back_inserter(fields));
  return fields;
}

/// On the initial water, or on the ground.
Point3 on_surface(const Model& model, Point position, std::int32_t cell) {
  return {position.x, position.y, model.bed[cell] + model.initial.depth[cell]};
}

}  // namespace

Scene scene_of(const Setup& setup, bool running) {
  const Model& model = setup.model;
  Scene scene{.layers = {{"Terrain", MeshLayer{model.mesh, terrain_fields(model), true}},
                         {"Water", MeshLayer{model.mesh, water_fields(setup, running)}}},
              .bounds = bounds_of(model.mesh->nodes),
              .crs = setup.projection.crs(),
              .case_crs = setup.projection.source_crs()};
  LineLayer lines;
  for (const Boundary& boundary : model.boundaries) {
    for (const auto [cell, side] : boundary.sides) {
      for (const std::int32_t node : model.mesh->cells[cell].side(side))
        lines.segments.push_back(on_surface(model, model.mesh->nodes[node], cell));
    }
  }
  if (!lines.segments.empty()) scene.layers.push_back({"Boundaries", std::move(lines)});
  MarkerLayer markers;
  for (std::size_t i = 0; i < setup.gauges.size(); ++i) {
    markers.positions.push_back(on_surface(model, setup.gauges[i].position, model.gauge_cells[i]));
    markers.labels.push_back(setup.gauges[i].name);
  }
  if (!markers.labels.empty()) scene.layers.push_back({"Gauges", std::move(markers)});
  return scene;
}

HostFields constant_fields_of(const Model& model) {
  HostFields fields;
  fields["bed"].assign(model.mesh->heights.begin(), model.mesh->heights.end());
  fields[roughness_of(model.drag_law).key].assign(model.roughness.begin(), model.roughness.end());
  return fields;
}

HostFields preview_fields_of(const Model& model) {
  HostFields fields = constant_fields_of(model);
  fields["depth"].assign(model.initial.depth.begin(), model.initial.depth.end());
  std::vector<float>& level = fields["level"];
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    const double depth = model.initial.depth[cell];
    level.push_back(depth > model.thresholds.wet_depth ? static_cast<float>(model.bed[cell] + depth) : NAN);
  }
  return fields;
}

FieldArrays arrays_of(const Executor& exec, Frame& frame, std::size_t cells) {
  const auto array = [&](const char* key) { return frame.writable(exec, key, cells); };
  return {array("depth"),     array("level"),     array("speed"),     array("velocity_x"),  array("velocity_y"),
          array("max_depth"), array("max_level"), array("max_speed"), array("arrival_time")};
}

}  // namespace fieldscope::hydro

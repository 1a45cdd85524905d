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
  if (!setup.tides.empty() || !model.weather.times.empty() ||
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

/// The tracers come before all else, since they are what layers are for.
void add_layers(const Layering& layering, bool running, MeshLayer& water) {
  water.strata.shares = layering.shares;
  const auto layered = [](std::string key, std::string label, std::string unit, Palette palette) {
    return Field{std::move(key), std::move(label), std::move(unit),  "level",
                 palette,        Location::cell,   Cadence::instant, true};
  };
  for (auto place = water.fields.begin(); const Tracer& tracer : layering.tracers)
    place = water.fields.insert(place, layered(tracer.key, tracer.name, tracer.unit, Palette::sequential)) + 1;
  if (!running) return;
  water.fields.insert(std::ranges::find(water.fields, "max_depth", &Field::key),
                      {layered("layer_speed", "Speed in layers", "m/s", Palette::sequential),
                       layered("layer_velocity_x", "Velocity in layers, x", "m/s", Palette::diverging),
                       layered("layer_velocity_y", "Velocity in layers, y", "m/s", Palette::diverging),
                       layered("layer_velocity_z", "Upward velocity", "m/s", Palette::diverging),
                       layered("eddy_viscosity", "Vertical viscosity", "m²/s", Palette::sequential)});
  water.currents.push_back({"layer_velocity_x", "layer_velocity_y"});
}

MeshLayer water_layer(const Setup& setup, bool running) {
  MeshLayer water{setup.model.mesh, water_fields(setup, running)};
  water.strata.thickness = "depth";
  if (running) water.currents.push_back({"velocity_x", "velocity_y"});
  if (setup.model.layering.count() > 0) add_layers(setup.model.layering, running, water);
  return water;
}

/// On the initial water, or on the ground.
Point3 on_surface(const Model& model, Point position, std::int32_t cell) {
  return {position.x, position.y, model.bed[cell] + model.initial.depth[cell]};
}

}  // namespace

Scene scene_of(const Setup& setup, bool running) {
  const Model& model = setup.model;
  Scene scene{.layers = {{"Terrain", MeshLayer{model.mesh, terrain_fields(model), true}},
                         {"Water", water_layer(setup, running)}},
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
  fields["depth"].assign(model.start().depth.begin(), model.start().depth.end());
  std::vector<float>& level = fields["level"];
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    const double depth = model.start().depth[cell];
    level.push_back(depth > model.thresholds.wet_depth ? static_cast<float>(model.bed[cell] + depth) : NAN);
  }
  for (const Tracer& tracer : model.layering.tracers) {
    std::vector<float>& values = fields[tracer.key];
    for (double bottom = 0; const double share : model.layering.shares) {
      for (std::size_t cell = 0; cell < model.bed.size(); ++cell)
        values.push_back(std::isnan(level[cell])
                             ? NAN
                             : static_cast<float>(tracer.initial(cell, bottom + share / 2, model.initial.depth[cell])));
      bottom += share;
    }
  }
  return fields;
}

LayerArrays layer_arrays_of(const Executor& exec, Frame& frame, const Model& model) {
  const auto array = [&](const std::string& key) {
    return frame.writable(exec, key, model.bed.size() * model.layering.shares.size());
  };
  LayerArrays arrays{array("layer_speed"), array("layer_velocity_x"), array("layer_velocity_y"),
                     array("layer_velocity_z"), array("eddy_viscosity")};
  for (const Tracer& tracer : model.layering.tracers) arrays.tracers.push_back(array(tracer.key));
  return arrays;
}

FieldArrays arrays_of(const Executor& exec, Frame& frame, std::size_t cells) {
  const auto array = [&](const char* key) { return frame.writable(exec, key, cells); };
  return {array("depth"),     array("level"),     array("speed"),     array("velocity_x"),  array("velocity_y"),
          array("max_depth"), array("max_level"), array("max_speed"), array("arrival_time")};
}

}  // namespace fieldscope::hydro

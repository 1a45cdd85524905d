#include "engine/plasma/results/scene.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

namespace fieldscope::plasma {
namespace {

constexpr int most_dots = 4000;      // of a species; more would hide the map
constexpr int most_points = 10'000;  // of phase space

Field constant_field(std::string key, std::string label, std::string unit, Palette palette = Palette::sequential) {
  return {.key = std::move(key),
          .label = std::move(label),
          .unit = std::move(unit),
          .palette = palette,
          .cadence = Cadence::constant};
}

void add_lines(Scene& scene, const Setup& setup, const std::string& name, const std::vector<Segment>& segments) {
  LineLayer lines;
  for (const Segment& whole : segments) {
    const auto [from, to] = clipped(whole, scene.bounds);
    const Point slack = setup.model.domain.spacing * 1e-3;
    if (from != to && Box{scene.bounds.min - slack, scene.bounds.max + slack}.contains(from))
      lines.segments.insert(lines.segments.end(), {{from.x, from.y}, {to.x, to.y}});
  }
  if (!lines.segments.empty()) scene.layers.push_back({name, std::move(lines)});
}

Scene scene_with(const Setup& setup, std::vector<Field> maps, std::vector<Layer> dots) {
  const Domain& domain = setup.model.domain;
  const Grid grid{domain.cells.x, domain.cells.y, {}, {domain.spacing.x, 0}, {0, domain.spacing.y}};
  Scene scene{.layers = {{"Map", RasterLayer{grid, std::move(maps), true}}}, .bounds = {{}, domain.size()}};
  std::ranges::move(dots, std::back_inserter(scene.layers));

  std::array<std::vector<Segment>, 2> outlines;
  for (int wall = 0; wall < std::ssize(setup.settings.walls); ++wall) {
    const WallSettings& own = setup.settings.walls[wall];
    if (own.conducts() || own.type == WallType::dielectric)
      Stretch::added(outlines.at(own.conducts() ? 0 : 1), sides_of_wall(setup, wall));
  }
  add_lines(scene, setup, "Electrodes", outlines[0]);
  add_lines(scene, setup, "Dielectrics", outlines[1]);
  std::vector<Segment> sources;
  for (const Emitter& source : setup.model.sources)
    std::copy_n(setup.model.segments.begin() + source.segments.first, source.segments.count,
                std::back_inserter(sources));
  add_lines(scene, setup, "Sources", sources);

  MarkerLayer probes;
  for (const ProbeSettings& probe : setup.settings.probes) {
    probes.positions.push_back({probe.position.x, probe.position.y});
    probes.labels.push_back(probe.name);
  }
  if (!probes.labels.empty()) scene.layers.push_back({"Probes", std::move(probes)});
  return scene;
}

/// Adds the strength of the magnetic field, if there is one.
void add_magnetic_map(const Setup& setup, std::vector<Field>& maps, HostFields& values) {
  if (setup.strongest_field == 0) return;
  const Model& model = setup.model;
  maps.push_back(constant_field("magnetic_field", "Magnetic field", "T"));
  std::vector<float>& cells = values[maps.back().key] = std::vector<float>(model.domain.cell_count());
  for (int cell = 0; cell < model.domain.cell_count(); ++cell) {
    const Corners corners = model.domain.corners(model.domain.cell_at(cell));
    cells[cell] = static_cast<float>(length(
        model.magnetic_map.empty() ? model.fixed.magnetic : gather(model.magnetic_map.data(), corners, {0.5, 0.5})));
  }
}

std::vector<Particle> some_particles(const Plasma& plasma, int kind, int most, std::span<const Moments> totals) {
  const Storage& storage = plasma.storage();
  std::vector particles = totals.empty() ? storage.glimpse(plasma.species(kind), most).download()
                                         : storage.sample(plasma.species(kind), 0.95 * most / totals[kind].count);
  particles.resize(std::min<std::size_t>(particles.size(), most));
  return particles;
}

std::string dot_key(const char* quantity, int kind) { return fmt::format("dots_{}_{}", kind, quantity); }

}  // namespace

Stage::Stage(const Setup& setup) : setup_(setup) {
  using enum MapRecipe::Show;
  const auto add = [&](const std::string& key, const std::string& label, const char* unit, Palette palette,
                       MapRecipe recipe) {
    maps_.push_back({{.key = recipe.averaged ? "mean_" + key : key,
                      .label = recipe.averaged ? label + ", averaged" : label,
                      .unit = unit,
                      .palette = palette,
                      .cadence = recipe.averaged ? Cadence::cumulative : Cadence::instant},
                     recipe});
  };
  for (const bool averaged : {false, true}) {
    add("potential", "Potential", "V", Palette::sequential, {potential, Sheet::potential, averaged});
    add("field_x", "Field along x", "V/m", Palette::diverging, {quantity, Sheet::field_x, averaged});
    if (setup.model.domain.cells.y > 1) {
      add("field_y", "Field along y", "V/m", Palette::diverging, {quantity, Sheet::field_y, averaged});
      add("field_strength", "Field strength", "V/m", Palette::sequential, {field_strength, 0, averaged});
    }
    add("charge_density", "Charge density", "C/m³", Palette::diverging, {charge_density, 0, averaged});
    for (int kind = 0; kind < setup.model.species(); ++kind) {
      const std::string& name = setup.settings.species[kind].name;
      add("density_" + name, "Density of " + name, "m⁻³", Palette::sequential,
          {quantity, Sheet::density(kind), averaged});
      add("temperature_" + name, "Temperature of " + name, "eV", Palette::sequential, {temperature, kind, averaged});
    }
  }
  if (!setup.settings.gases.empty())
    add("ionisation_rate", "Ionisation rate", "m⁻³ s⁻¹", Palette::sequential, {ionisation_rate, 0, true});
}

Scene Stage::scene() const {
  std::vector<Field> maps(maps_.size());
  std::ranges::transform(maps_, maps.begin(), &Map::field);
  HostFields unused;
  add_magnetic_map(setup_, maps, unused);
  std::vector<Layer> dots;
  for (int kind = setup_.model.species() - 1; kind >= 0; --kind) {
    const SpeciesSettings& species = setup_.settings.species[kind];
    const Field energy{.key = dot_key("energy", kind),
                       .label = "Energy of " + species.name,
                       .unit = "eV",
                       .palette = std::array{Palette::ember, Palette::ice, Palette::grey}.at(kind % 3)};
    dots.push_back({"Particles: " + species.name,
                    DotLayer{most_dots, {Field{dot_key("x", kind)}, Field{dot_key("y", kind)}}, {energy}}});
  }
  return scene_with(setup_, std::move(maps), std::move(dots));
}

HostFields Stage::constant_fields() const {
  std::vector<Field> unused;
  HostFields fields;
  add_magnetic_map(setup_, unused, fields);
  return fields;
}

void Stage::capture(Frame& frame, const Plasma& plasma, const Executor& exec, std::span<const Moments> totals) const {
  const Model& model = setup_.model;
  for (const auto& [field, recipe] : maps_) {
    if (!recipe.averaged || plasma.has_averages())
      plasma.draw(recipe, frame.writable(exec, field.key, model.domain.cell_count()));
  }
  for (int kind = 0; kind < model.species(); ++kind) {
    const std::vector particles = some_particles(plasma, kind, most_dots, totals);
    const auto publish = [&](const char* quantity, const auto& value) {
      std::vector<float> values(most_dots, NAN);
      std::ranges::transform(particles, values.begin(), [&](const Particle& particle) {
        return std::isnan(particle.place.x) ? NAN : static_cast<float>(value(particle));
      });
      copy_to_device(exec, frame.writable(exec, dot_key(quantity, kind), values.size()), values.data(),
                     values.size() * sizeof(float));
    };
    publish("x", [&](const Particle& particle) { return particle.place.x * model.domain.spacing.x; });
    publish("y", [&](const Particle& particle) { return particle.place.y * model.domain.spacing.y; });
    publish("energy", [&](const Particle& particle) { return model.kinds[kind].energy(particle.velocity); });
  }
}

// Speeds are scaled so that electrons and ions fit on one axis: the square of a value is an energy.
Plot Stage::phase_space(const Plasma& plasma, std::span<const Moments> totals) const {
  const Model& model = setup_.model;
  Plot plot{.title = "Phase space", .x_label = "x (m)", .y_label = "Velocity along x (√eV)", .scatter = true};
  for (int kind = 0; kind < model.species(); ++kind) {
    Curve& curve =
        plot.curves.emplace_back(setup_.settings.species[kind].name, std::vector<double>(plot.x.size(), NAN));
    for (const Particle& particle : some_particles(plasma, kind, most_points / model.species(), totals)) {
      plot.x.push_back(particle.place.x * model.domain.spacing.x);
      curve.y.push_back(std::isnan(particle.place.x) ? NAN
                                                     : particle.velocity.x / Moments::unit_speed(model.kinds[kind]));
    }
  }
  for (Curve& curve : plot.curves) curve.y.resize(plot.x.size(), NAN);
  return plot;
}

std::shared_ptr<FrameSource> preview_of(const Setup& setup, Device device) {
  const Model& model = setup.model;
  const Domain& domain = model.domain;
  std::vector<Field> maps;
  HostFields values;
  const auto add = [&](Field field, const std::function<double(Point)>& value, bool in_solids = false) {
    std::vector<float>& cells = values[field.key] = std::vector<float>(domain.cell_count(), NAN);
    for (int cell = 0; cell < domain.cell_count(); ++cell) {
      if (in_solids || model.walls.buried.empty() || model.walls.buried[cell] == 0)
        cells[cell] = static_cast<float>(value(domain.position(domain.cell_at(cell)) + domain.spacing * 0.5));
    }
    maps.push_back(std::move(field));
  };
  if (!model.magnetic_map.empty()) add_magnetic_map(setup, maps, values);
  for (std::size_t kind = 0; kind < model.loads.size(); ++kind) {
    const SpeciesSettings& species = setup.settings.species[kind];
    if (model.loads[kind].rate > 0)
      add(constant_field("density_" + species.name, "Density of " + species.name, "m⁻³"), species.density);
  }
  for (std::size_t number = 0; number < model.sources.size(); ++number) {
    const SourceSettings& source = setup.settings.sources[number];
    if (source.type == SourceType::volume)
      add(constant_field("rate_" + source.name, "Rate of " + source.name, "m⁻³ s⁻¹"), source.rate);
  }
  add(
      constant_field("solids", "Gas and solids", "", Palette::labels),
      [&](Point point) { return setup.geometry().solid_at(point) + 2; }, true);
  return still_source(device, scene_with(setup, std::move(maps), {}), values, "Set-up");
}

}  // namespace fieldscope::plasma

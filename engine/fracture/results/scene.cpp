#include "engine/fracture/results/scene.h"

#include <fmt/format.h>

#include "engine/fracture/results/tool_surface.h"

namespace fieldscope::fracture {
namespace {

std::string along(const std::string& name, int axis) { return fmt::format("{}_{}", name, axis_names.at(axis)); }

std::array<Field, 3> vector_fields(const std::string& name, const std::string& label, Cadence cadence) {
  std::array<Field, 3> fields;
  for (int axis = 0; axis < 3; ++axis) {
    fields.at(axis) = {.key = along(name, axis),
                       .label = fmt::format("{}, {}", label, axis_names.at(axis)),
                       .unit = "m",
                       .palette = Palette::diverging,
                       .cadence = cadence};
  }
  return fields;
}

void add_points(HostFields& fields, const std::string& name, Point3 point) {
  for (int axis = 0; axis < 3; ++axis) fields[along(name, axis)].push_back(static_cast<float>(point[axis]));
}

Field labels(std::string key, std::string label) {
  return {.key = std::move(key), .label = std::move(label), .palette = Palette::labels, .cadence = Cadence::constant};
}

}  // namespace

Stage::Stage(const Settings& settings, const Setup& setup) : settings_(settings), setup_(setup) {
  const Particles& particles = setup.particles;
  const Box3 body{particles.to_spacings(particles.bounds.min), particles.to_spacings(particles.bounds.max)};
  for (const Tool& tool : setup.model.loading.tools) {
    const double half_length = tool.axis < 0 ? 0 : std::min(tool.half_length, length(body.size()));
    tool_spacing_ = std::max({tool_spacing_, tool.radius / 40, half_length / 100});
  }
  for (const Tool& tool : setup.model.loading.tools) {
    for (Point3& point : tool_points_.emplace_back(points_on(tool, particles.dimension, tool_spacing_, body)))
      point = particles.origin + point * particles.spacing;
  }
}

std::vector<Field> Stage::result_fields() const {
  const AnalysisType type = settings_.analysis.type;
  const auto last_only = [](std::string key, std::string label, std::string unit, Palette palette) {
    return Field{.key = std::move(key),
                 .label = std::move(label),
                 .unit = std::move(unit),
                 .palette = palette,
                 .cadence = Cadence::cumulative};
  };
  std::vector<Field> fields{{"damage", "Damage"}, {"von_mises", "Von Mises stress", "Pa"}};
  const bool can_break =
      std::ranges::any_of(setup_.model.kinds, [](const Kind& kind) { return kind.critical != never; });
  if (!can_break && type != AnalysisType::fatigue) std::swap(fields[0], fields[1]);
  if (type == AnalysisType::fatigue) fields.insert(fields.begin(), {"life_used", "Life used"});
  fields.push_back(last_only("principal_stress", "Largest principal stress", "Pa", Palette::diverging));
  for (int k = 0; k < 2 * setup_.model.dimension; ++k) {
    fields.push_back(last_only(fmt::format("stress_{}", stress_names.at(k)),
                               fmt::format("Stress, {}", stress_names.at(k)), "Pa", Palette::diverging));
  }
  fields.push_back(last_only("distance", "Displacement", "m", Palette::sequential));
  std::ranges::copy_n(vector_fields("displacement", "Displacement", Cadence::instant).begin(), setup_.model.dimension,
                      std::back_inserter(fields));
  if (type == AnalysisType::transient) fields.push_back(last_only("speed", "Speed", "m/s", Palette::sequential));
  return fields;
}

void Stage::add_marks(Scene& scene) const {
  const Particles& particles = setup_.particles;
  const auto clamped = [&](Point3 point) {
    for (int axis = 0; axis < 3; ++axis)
      point[axis] = std::clamp(point[axis], scene.box().min[axis], scene.box().max[axis]);
    return point;
  };
  // Of a crack's triangles, the sides that no two share.
  LineLayer cracks;
  for (const Triangle& triangle : setup_.cracks) {
    for (int k = 0; k < 3; ++k) {
      const auto has_side = [&](const Triangle& other) {
        return std::ranges::count(other, triangle.at(k)) > 0 && std::ranges::count(other, triangle.at((k + 1) % 3)) > 0;
      };
      if (std::ranges::count_if(setup_.cracks, has_side) == 1)
        cracks.segments.insert(cracks.segments.end(), {clamped(triangle.at(k)), clamped(triangle.at((k + 1) % 3))});
    }
  }
  if (!cracks.segments.empty()) scene.layers.push_back({"Cracks", std::move(cracks)});

  MarkerLayer marks;
  for (const Probe& probe : setup_.probes) {
    for (const Station& station : probe.stations) {
      marks.positions.push_back(station.position);
      marks.labels.push_back(probe.name);
    }
  }
  for (std::size_t load = 0; load < setup_.loads.names.size(); ++load) {
    Box3 box = empty_box;
    for (std::int32_t i = 0; i < particles.count(); ++i) {
      if (setup_.loads.marks[i] == load + 1) include(box, particles.position(i));
    }
    if (box.min.x > box.max.x) continue;
    marks.positions.push_back(box.centre());
    marks.labels.push_back(setup_.loads.names[load]);
  }
  if (!marks.positions.empty()) scene.layers.push_back({"Loads and probes", std::move(marks)});
}

Scene Stage::scene(bool running) const {
  const Particles& particles = setup_.particles;
  ParticleLayer body{particles.places.size(), particles.spacing,
                     vector_fields("position", "Position", Cadence::constant)};
  ParticleLayer tools{0, tool_spacing_ * particles.spacing,
                      vector_fields("tool_position", "Position", Cadence::constant)};
  if (running) {
    std::ranges::copy(vector_fields("displacement", "Displacement", Cadence::instant),
                      std::back_inserter(body.displacements));
    std::ranges::copy(vector_fields("tool_displacement", "Displacement", Cadence::instant),
                      std::back_inserter(tools.displacements));
    body.fields = result_fields();
    body.filter = {"Cracks only", "damage", 0.2};
  } else {
    body.fields = {labels("zones", "Loads and no-fail zones")};
  }
  body.fields.push_back(labels("material", "Material"));

  Box3 box = particles.bounds;
  for (const std::vector<Point3>& points : tool_points_) {
    tools.count += points.size();
    for (const Point3 point : points) include(box, point);
  }
  Scene scene{.layers = {{"Body", std::move(body)}}, .bounds = {{box.min.x, box.min.y}, {box.max.x, box.max.y}}};
  if (particles.dimension == 3) scene.depth = {box.min.z, box.max.z};
  if (tools.count > 0) scene.layers.push_back({"Impactors", std::move(tools)});
  if (!running) add_marks(scene);
  return scene;
}

HostFields Stage::constant_fields() const {
  const Particles& particles = setup_.particles;
  HostFields fields;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float>& values = fields[along("position", axis)] = std::vector<float>(particles.count());
    for (std::int32_t i = 0; i < particles.count(); ++i) values[i] = static_cast<float>(particles.position(i)[axis]);
  }
  std::vector<float>& material = fields["material"] = std::vector<float>(particles.count());
  std::ranges::transform(setup_.model.kind_of, material.begin(),
                         [&](std::uint16_t kind) { return setup_.model.kinds[kind].material + 1; });
  for (const std::vector<Point3>& points : tool_points_) {
    for (const Point3 point : points) add_points(fields, "tool_position", point);
  }
  return fields;
}

HostFields Stage::preview_fields() const {
  HostFields fields = constant_fields();
  std::vector<float>& zones = fields["zones"] = std::vector<float>(setup_.particles.count());
  for (std::size_t i = 0; i < zones.size(); ++i) {
    const int zone = setup_.model.kinds[setup_.model.kind_of[i]].no_fail ? 2 : 1;
    zones[i] = static_cast<float>(setup_.loads.marks[i] > 0 ? setup_.loads.marks[i] + 2 : zone);
  }
  return fields;
}

void Stage::capture(Frame& frame, Experiment& experiment) const {
  const Executor& exec = experiment.body.executor();
  const std::vector shown = result_fields();
  const auto array = [&](const std::string& key) {
    const bool wanted = key == "displacement_z" || std::ranges::count(shown, key, &Field::key) > 0;
    return wanted ? frame.writable(exec, key, setup_.particles.places.size()) : nullptr;
  };
  FieldArrays arrays{.distance = array("distance"),
                     .speed = array("speed"),
                     .damage = array("damage"),
                     .wear = array("life_used"),
                     .von_mises = array("von_mises"),
                     .principal = array("principal_stress")};
  for (int axis = 0; axis < 3; ++axis) arrays.displacement.at(axis) = array(along("displacement", axis));
  for (int k = 0; k < 6; ++k) arrays.stress.at(k) = array(fmt::format("stress_{}", stress_names.at(k)));
  experiment.observer.fill(experiment.analysis->snapshot(), arrays);

  if (tool_points_.empty()) return;
  const std::vector tools = experiment.analysis->balance().value_or(Balance{}).tools;
  for (int axis = 0; axis < 3; ++axis) {
    std::vector<float> values;
    for (std::size_t k = 0; k < tools.size(); ++k)
      values.insert(values.end(), tool_points_[k].size(), static_cast<float>(tools[k].displacement[axis]));
    copy_to_device(exec, frame.writable(exec, along("tool_displacement", axis), values.size()), values.data(),
                   values.size() * sizeof(float));
  }
}

}  // namespace fieldscope::fracture

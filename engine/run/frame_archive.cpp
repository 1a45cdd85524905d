#include "engine/run/frame_archive.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/run/packed_values.h"

namespace fieldscope {
namespace {

constexpr std::size_t packed_from = 1 << 20;  // nodes of a lattice

// In the order of their enumerations.
constexpr std::array palette_names{"sequential", "diverging", "water", "terrain", "grey",
                                   "cyclic",     "labels",    "signs", "ember",   "ice"};
constexpr std::array location_names{"cell", "node"};
constexpr std::array cadence_names{"constant", "instant", "cumulative", "latest"};
constexpr std::array look_names{"glow", "slice", "isosurface"};

template <class Enum>
Enum enum_of(const Value& name, std::span<const char* const> names) {
  const auto found = std::ranges::find(names, name.text());
  if (found == names.end()) throw InputError(fmt::format("the stored scene has an unknown setting '{}'", name.text()));
  return static_cast<Enum>(found - names.begin());
}

Value describe(const Field& field) {
  return Value::Table{{"key", field.key},
                      {"label", field.label},
                      {"unit", field.unit},
                      {"height", field.height},
                      {"palette", palette_names[static_cast<int>(field.palette)]},
                      {"location", location_names[static_cast<int>(field.location)]},
                      {"cadence", cadence_names[static_cast<int>(field.cadence)]},
                      {"layered", field.layered}};
}

Field field_of(const Value& stored) {
  return {stored["key"].text(),
          stored["label"].text(),
          stored["unit"].text(),
          stored["height"].text(),
          enum_of<Palette>(stored["palette"], palette_names),
          enum_of<Location>(stored["location"], location_names),
          enum_of<Cadence>(stored["cadence"], cadence_names),
          stored["layered"] == Value(true)};
}

Value describe_all(std::span<const Field> fields) {
  Value::List stored;
  std::ranges::transform(fields, std::back_inserter(stored), describe);
  return stored;
}

std::vector<Field> fields_of(const Value& stored) {
  std::vector<Field> fields;
  std::ranges::transform(stored.list(), std::back_inserter(fields), field_of);
  return fields;
}

/// Stores one layer's content under a name. Layers on the same mesh share its arrays.
struct StoreLayer {
  Archive& archive;
  std::map<const Mesh*, std::string>& meshes;
  std::string name;

  Value operator()(const MeshLayer& layer) const {
    const auto [mesh, is_new] = meshes.emplace(layer.mesh.get(), name);
    if (is_new) {
      archive.put(name + "/nodes", layer.mesh->nodes);
      archive.put(name + "/cells", layer.mesh->cells);
    }
    Value::List currents;
    for (const auto& [x, y] : layer.currents) currents.emplace_back(Value::List{x, y});
    return Value::Table{{"kind", "mesh"},
                        {"data", mesh->second},
                        {"crs", layer.mesh->crs},
                        {"backdrop", layer.backdrop},
                        {"strata", Value::List(layer.strata.shares.begin(), layer.strata.shares.end())},
                        {"thickness", layer.strata.thickness},
                        {"currents", std::move(currents)}};
  }

  Value operator()(const RasterLayer& layer) const {
    const Grid& grid = layer.grid;
    archive.put(name, std::vector{grid.corner, grid.column_step, grid.row_step});
    return Value::Table{{"kind", "raster"},  {"data", name},    {"columns", grid.columns},
                        {"rows", grid.rows}, {"crs", grid.crs}, {"continuous", layer.continuous}};
  }

  Value operator()(const VolumeLayer& layer) const {
    return Value::Table{
        {"kind", "volume"}, {"data", put(layer.lattice)}, {"look", look_names[static_cast<int>(layer.look)]}};
  }

  Value operator()(const VectorLayer& layer) const {
    return Value::Table{
        {"kind", "vectors"}, {"data", put(layer.lattice)}, {"components", describe_all(layer.components)}};
  }

  Value operator()(const ParticleLayer& layer) const {
    const auto& [label, field, threshold] = layer.filter;
    return Value::Table{{"kind", "particles"},
                        {"data", name},
                        {"count", static_cast<double>(layer.count)},
                        {"diameter", layer.diameter},
                        {"positions", describe_all(layer.positions)},
                        {"displacements", describe_all(layer.displacements)},
                        {"filter", Value::Table{{"label", label}, {"field", field}, {"threshold", threshold}}}};
  }

  Value operator()(const DotLayer& layer) const {
    return Value::Table{{"kind", "dots"},
                        {"data", name},
                        {"count", static_cast<double>(layer.count)},
                        {"positions", describe_all(layer.positions)}};
  }

  Value operator()(const MarkerLayer& layer) const {
    archive.put(name, layer.positions);
    if (!layer.offsets.empty()) archive.put(name + "/offsets", layer.offsets);
    return Value::Table{
        {"kind", "markers"}, {"data", name}, {"labels", Value::List(layer.labels.begin(), layer.labels.end())}};
  }

  Value operator()(const LineLayer& layer) const {
    archive.put(name, layer.segments);
    return Value::Table{{"kind", "lines"}, {"data", name}, {"fine", layer.fine}};
  }

  std::string put(const Lattice& lattice) const {
    archive.put(name, std::vector{lattice.extent.as<double>(), lattice.first, lattice.spacing});
    return name;
  }
};

std::shared_ptr<const Mesh> load_mesh(const Archive& archive, const Value& stored) {
  const std::string& name = stored["data"].text();
  Mesh mesh{.nodes = archive.get<Point>(name + "/nodes"),
            .cells = archive.get<Cell>(name + "/cells"),
            .crs = stored["crs"].text()};
  const auto is_sound = [&](const Cell& cell) {
    return std::all_of(cell.nodes.begin(), cell.nodes.begin() + cell.sides(),
                       [&](std::int32_t node) { return node >= 0 && std::cmp_less(node, mesh.nodes.size()); });
  };
  if (mesh.cells.empty() || !std::ranges::all_of(mesh.cells, is_sound)) throw InputError("the stored mesh is damaged");
  return std::make_shared<const Mesh>(std::move(mesh));
}

MeshLayer load_mesh_layer(std::shared_ptr<const Mesh> mesh, const Value& stored, std::vector<Field> fields) {
  MeshLayer layer{std::move(mesh), std::move(fields), stored["backdrop"].flag()};
  std::ranges::transform(stored["strata"].list(), std::back_inserter(layer.strata.shares), &Value::number);
  if (stored["thickness"].is_text()) layer.strata.thickness = stored["thickness"].text();
  for (const Value& keys : stored["currents"].list())
    layer.currents.push_back({keys.list().at(0).text(), keys.list().at(1).text()});
  return layer;
}

int count_along_side(double stored) {
  if (stored >= 1 && stored <= std::numeric_limits<int>::max()) return static_cast<int>(stored);
  throw InputError("the size of a stored layer is damaged");
}

Grid load_grid(const Archive& archive, const Value& stored) {
  const std::vector place = archive.get<Point>(stored["data"].text(), 3);
  const auto count = [&](const char* key) { return count_along_side(stored[key].number()); };
  return {count("columns"), count("rows"), place[0], place[1], place[2], stored["crs"].text()};
}

Lattice load_lattice(const Archive& archive, const std::string& name) {
  const std::vector parts = archive.get<Point3>(name, 3);
  const auto [x, y, z] = parts[0];
  if (x * y * z > std::numeric_limits<std::uint32_t>::max()) throw InputError("the stored lattice is damaged");
  return {{{count_along_side(x), count_along_side(y), count_along_side(z)}}, parts[1], parts[2]};
}

std::array<Field, 3> load_components(const Value& stored) {
  const std::vector fields = fields_of(stored);
  if (fields.size() != 3) throw InputError("the stored vectors are damaged");
  return {fields[0], fields[1], fields[2]};
}

ParticleLayer load_particles(const Value& stored, std::vector<Field> fields) {
  const Value& filter = stored["filter"];
  const std::vector displacements = fields_of(stored["displacements"]);
  if (!displacements.empty() && displacements.size() != 3) throw InputError("the stored particles are damaged");
  return {
      .count = static_cast<std::size_t>(stored["count"].number() == 0 ? 0 : count_along_side(stored["count"].number())),
      .diameter = stored["diameter"].number(),
      .positions = load_components(stored["positions"]),
      .displacements = displacements,
      .fields = std::move(fields),
      .filter = {filter["label"].text(), filter["field"].text(), filter["threshold"].number()}};
}

DotLayer load_dots(const Value& stored, std::vector<Field> fields) {
  const std::vector positions = fields_of(stored["positions"]);
  if (positions.size() != 2) throw InputError("the stored dots are damaged");
  const int count = count_along_side(stored["count"].number());
  return {static_cast<std::size_t>(count), {positions[0], positions[1]}, std::move(fields)};
}

MarkerLayer load_markers(const Archive& archive, const Value& stored) {
  const std::string& name = stored["data"].text();
  MarkerLayer markers{archive.get<Point3>(name)};
  std::ranges::transform(stored["labels"].list(), std::back_inserter(markers.labels), &Value::text);
  if (archive.has(name + "/offsets"))
    markers.offsets = archive.get<Point3>(name + "/offsets", markers.positions.size());
  return markers;
}

std::string field_name(const Field& field) { return "field/" + field.key; }

void store_field(Archive& archive, const Scene& scene, const Field& field, std::vector<float> values) {
  if (scene.layer_of(field.key).lattice() != nullptr && values.size() >= packed_from && is_linear(field.palette)) {
    put_packed(archive, field_name(field), values);
  } else {
    archive.put(field_name(field), std::move(values));
  }
}

}  // namespace

void store_scene(Archive& archive, const Scene& scene) {
  std::map<const Mesh*, std::string> meshes;
  Value::List layers;
  for (const Layer& layer : scene.layers) {
    Value stored = std::visit(StoreLayer{archive, meshes, fmt::format("layer/{}", layers.size())}, layer.content);
    stored.edit("name") = layer.name;
    stored.edit("hidden") = layer.hidden;
    stored.edit("fields") = describe_all(layer.fields());
    layers.push_back(std::move(stored));
  }
  archive.attributes.edit("layers") = std::move(layers);
  archive.attributes.edit("length_unit") = scene.length_unit;
  archive.attributes.edit("y_scale") = scene.y_scale;
  archive.attributes.edit("in_case_coordinates") = scene.in_case_coordinates;
  if (scene.is_projected()) archive.attributes.edit("projection") = Value::List{scene.crs, scene.case_crs};
  archive.put("bounds", std::vector{scene.bounds});
  if (scene.depth) archive.put("depth", std::vector{*scene.depth});
}

Scene load_scene(const Archive& archive) {
  Scene scene{.bounds = archive.get<Box>("bounds", 1).front(), .length_unit = archive.attributes["length_unit"].text()};
  if (const Value& scale = archive.attributes["y_scale"]; !scale.is_null()) scene.y_scale = scale.number();
  scene.in_case_coordinates = archive.attributes["in_case_coordinates"] == Value(true);
  if (const Value::List& systems = archive.attributes["projection"].list(); systems.size() == 2) {
    scene.crs = systems[0].text();
    scene.case_crs = systems[1].text();
  }
  if (archive.has("depth")) scene.depth = archive.get<std::array<double, 2>>("depth", 1).front();
  std::map<std::string, std::shared_ptr<const Mesh>> meshes;
  for (const Value& stored : archive.attributes["layers"].list()) {
    const std::string& data = stored["data"].text();
    Layer& layer = scene.layers.emplace_back(stored["name"].text());
    layer.hidden = stored["hidden"] == Value(true);
    std::vector fields = fields_of(stored["fields"]);
    if (stored["kind"] == "mesh") {
      if (!meshes.contains(data)) meshes[data] = load_mesh(archive, stored);
      layer.content = load_mesh_layer(meshes[data], stored, std::move(fields));
    } else if (stored["kind"] == "raster") {
      layer.content = RasterLayer{load_grid(archive, stored), std::move(fields), stored["continuous"] == Value(true)};
    } else if (stored["kind"] == "volume") {
      layer.content =
          VolumeLayer{load_lattice(archive, data), std::move(fields), enum_of<VolumeLook>(stored["look"], look_names)};
    } else if (stored["kind"] == "vectors") {
      layer.content =
          VectorLayer{load_lattice(archive, data), load_components(stored["components"]), std::move(fields)};
    } else if (stored["kind"] == "particles") {
      layer.content = load_particles(stored, std::move(fields));
    } else if (stored["kind"] == "dots") {
      layer.content = load_dots(stored, std::move(fields));
    } else if (stored["kind"] == "markers") {
      layer.content = load_markers(archive, stored);
    } else {
      layer.content = LineLayer{archive.get<Point3>(data), stored["fine"] == Value(true)};
    }
  }
  return scene;
}

void store_frame(Archive& archive, const Executor& exec, const Scene& scene, const Frame& frame,
                 std::span<const Cadence> cadences) {
  archive.attributes.edit("time") = frame.time;
  archive.attributes.edit("caption") = frame.caption;
  archive.attributes.edit("featured") = frame.featured;
  for (const auto& [key, file] : frame.stored_in) archive.attributes.edit("stored_in").edit(key) = file.string();
  exec.wait_for(frame.ready);
  for (const Field& field : scene.fields()) {
    const auto values = frame.find(field.key);
    if (values && !frame.stored_in.contains(field.key) && std::ranges::count(cadences, field.cadence) > 0)
      store_field(archive, scene, field, values->download(exec, values->size()));
  }
}

Frame load_frame(const Archive& archive) {
  const Value& stored = archive.attributes;
  Frame frame{.time = stored["time"].number(), .caption = stored["caption"].text()};
  if (stored["featured"].is_text()) frame.featured = stored["featured"].text();
  for (const auto& [key, file] : stored["stored_in"].table()) frame.stored_in[key] = file.text();
  return frame;
}

void load_fields(const Archive& archive, const Scene& scene, HostFields& fields) {
  for (const Field& field : scene.fields()) {
    const std::string name = field_name(field);
    if (archive.has(name)) fields[field.key] = archive.get<float>(name, scene.size_of(field.key));
    if (has_packed(archive, name)) fields[field.key] = get_packed(archive, name, scene.size_of(field.key));
  }
}

void store_plots(Archive& archive, const std::vector<Plot>& plots) {
  Value::List stored;
  for (const Plot& plot : plots) {
    const std::string name = fmt::format("plot/{}", stored.size());
    archive.put(name, plot.x);
    Value::List curves;
    for (const Curve& curve : plot.curves) {
      archive.put(fmt::format("{}/{}", name, curves.size()), curve.y);
      curves.emplace_back(curve.name);
    }
    stored.emplace_back(Value::Table{{"title", plot.title},
                                     {"x_label", plot.x_label},
                                     {"y_label", plot.y_label},
                                     {"curves", curves},
                                     {"logarithmic_x", plot.logarithmic_x},
                                     {"logarithmic_y", plot.logarithmic_y},
                                     {"scatter", plot.scatter}});
  }
  archive.attributes.edit("plots") = std::move(stored);
}

std::vector<Plot> load_plots(const Archive& archive) {
  std::vector<Plot> plots;
  for (const Value& stored : archive.attributes["plots"].list()) {
    const std::string name = fmt::format("plot/{}", plots.size());
    Plot plot{stored["title"].text(), stored["x_label"].text(), stored["y_label"].text(), archive.get<double>(name)};
    plot.logarithmic_x = stored["logarithmic_x"] == Value(true);
    plot.logarithmic_y = stored["logarithmic_y"] == Value(true);
    plot.scatter = stored["scatter"] == Value(true);
    for (const Value& curve : stored["curves"].list()) {
      plot.curves.push_back(
          {curve.text(), archive.get<double>(fmt::format("{}/{}", name, plot.curves.size()), plot.x.size())});
    }
    plots.push_back(std::move(plot));
  }
  return plots;
}

}  // namespace fieldscope

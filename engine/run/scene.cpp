#include "engine/run/scene.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"

namespace fieldscope {
namespace {

std::array<std::span<const Field>, 3> all_fields(const Layer& layer) {
  return {layer.fields(), layer.components(), layer.displacements()};
}

const Field* find_field(const Layer& layer, std::string_view key) {
  for (const std::span fields : all_fields(layer)) {
    if (const auto found = std::ranges::find(fields, key, &Field::key); found != fields.end()) return &*found;
  }
  return nullptr;
}

}  // namespace

std::span<const Field> Layer::fields() const {
  if (const auto* mesh = std::get_if<MeshLayer>(&content)) return mesh->fields;
  if (const auto* raster = std::get_if<RasterLayer>(&content)) return raster->fields;
  if (const auto* volume = std::get_if<VolumeLayer>(&content)) return volume->fields;
  if (const auto* vectors = std::get_if<VectorLayer>(&content)) return vectors->fields;
  if (particles() != nullptr) return particles()->fields;
  if (dots() != nullptr) return dots()->fields;
  return {};
}

std::span<const Field> Layer::components() const {
  if (const auto* vectors = std::get_if<VectorLayer>(&content)) return vectors->components;
  if (particles() != nullptr) return particles()->positions;
  if (dots() != nullptr) return dots()->positions;
  return {};
}

std::span<const Field> Layer::displacements() const {
  if (particles() != nullptr) return particles()->displacements;
  return {};
}

const Lattice* Layer::lattice() const {
  if (const auto* volume = std::get_if<VolumeLayer>(&content)) return &volume->lattice;
  if (const auto* vectors = std::get_if<VectorLayer>(&content)) return &vectors->lattice;
  return nullptr;
}

bool Layer::is_backdrop() const {
  const auto* mesh = std::get_if<MeshLayer>(&content);
  return mesh != nullptr && mesh->backdrop;
}

bool Scene::has_heights() const {
  return std::ranges::any_of(fields(), [](const Field& each) { return !each.height.empty(); });
}

bool Scene::has_particles() const { return std::ranges::any_of(layers, &Layer::particles); }

bool Scene::has_displacements() const {
  return std::ranges::any_of(layers, [](const Layer& layer) { return !layer.displacements().empty(); });
}

Box3 Scene::box() const {
  const auto [back, front] = depth.value_or(std::array{0.0, 0.0});
  return {{bounds.min.x, bounds.min.y, back}, {bounds.max.x, bounds.max.y, front}};
}

Box3 Scene::stage() const {
  const auto [min, max] = box();
  double margin = 0;
  for (const Layer& layer : layers) {
    if (const ParticleLayer* particles = layer.particles())
      margin = std::max(margin, 0.035 * length(max - min) + particles->diameter / 4);
  }
  const Point3 room{margin, margin, depth ? margin : 0};
  return {min - room, max + room};
}

std::vector<Field> Scene::fields() const {
  std::vector<Field> all;
  const auto is_new = [&](const Field& each) { return std::ranges::count(all, each.key, &Field::key) == 0; };
  for (const Layer& layer : layers) {
    for (const std::span fields : all_fields(layer)) std::ranges::copy_if(fields, std::back_inserter(all), is_new);
  }
  return all;
}

const Field& Scene::field(std::string_view key) const { return *find_field(layer_of(key), key); }

const Layer& Scene::layer_of(std::string_view key) const {
  for (const Layer& layer : layers) {
    if (find_field(layer, key)) return layer;
  }
  throw InputError(fmt::format("there is no field '{}'", key));
}

const std::shared_ptr<const Mesh>& Scene::mesh_of(std::string_view key) const {
  return std::get<MeshLayer>(layer_of(key).content).mesh;
}

std::size_t Scene::size_of(std::string_view key) const {
  if (const Lattice* lattice = layer_of(key).lattice()) return lattice->extent.size();
  if (const ParticleLayer* particles = layer_of(key).particles()) return particles->count;
  if (const DotLayer* dots = layer_of(key).dots()) return dots->count;
  if (const auto* raster = std::get_if<RasterLayer>(&layer_of(key).content)) return raster->grid.size();
  if (field(key).layered)
    return mesh_of(key)->cells.size() * std::get<MeshLayer>(layer_of(key).content).strata.shares.size();
  return field(key).location == Location::node ? mesh_of(key)->nodes.size() : mesh_of(key)->cells.size();
}

}  // namespace fieldscope

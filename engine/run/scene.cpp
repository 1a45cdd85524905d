#include "engine/run/scene.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"

namespace fieldscope {

std::span<const Field> Layer::fields() const {
  if (const auto* mesh = std::get_if<MeshLayer>(&content)) return mesh->fields;
  if (const auto* raster = std::get_if<RasterLayer>(&content)) return raster->fields;
  return {};
}

bool Layer::is_backdrop() const {
  const auto* mesh = std::get_if<MeshLayer>(&content);
  return mesh != nullptr && mesh->backdrop;
}

bool Scene::has_heights() const {
  return std::ranges::any_of(fields(), [](const Field& each) { return !each.height.empty(); });
}

std::vector<Field> Scene::fields() const {
  std::vector<Field> all;
  for (const Layer& layer : layers) std::ranges::copy(layer.fields(), std::back_inserter(all));
  return all;
}

const Field& Scene::field(std::string_view key) const {
  return *std::ranges::find(layer_of(key).fields(), key, &Field::key);
}

const Layer& Scene::layer_of(std::string_view key) const {
  for (const Layer& layer : layers) {
    if (std::ranges::count(layer.fields(), key, &Field::key) > 0) return layer;
  }
  throw InputError(fmt::format("there is no field '{}'", key));
}

const std::shared_ptr<const Mesh>& Scene::mesh_of(std::string_view key) const {
  return std::get<MeshLayer>(layer_of(key).content).mesh;
}

std::size_t Scene::size_of(std::string_view key) const {
  if (const auto* raster = std::get_if<RasterLayer>(&layer_of(key).content)) return raster->grid.size();
  return field(key).location == Location::node ? mesh_of(key)->nodes.size() : mesh_of(key)->cells.size();
}

}  // namespace fieldscope

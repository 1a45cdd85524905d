#include "engine/run/scene.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"

namespace fieldscope {
namespace {

const MeshLayer& layer_with(const Scene& scene, std::string_view key) {
  for (const Layer& layer : scene.layers) {
    const auto* mesh = std::get_if<MeshLayer>(&layer.content);
    if (mesh != nullptr && std::ranges::count(mesh->fields, key, &Field::key) > 0) return *mesh;
  }
  throw InputError(fmt::format("there is no field '{}'", key));
}

}  // namespace

std::vector<Field> Scene::fields() const {
  std::vector<Field> all;
  for (const Layer& layer : layers) {
    if (const auto* mesh = std::get_if<MeshLayer>(&layer.content))
      all.insert(all.end(), mesh->fields.begin(), mesh->fields.end());
  }
  return all;
}

const Field& Scene::field(std::string_view key) const {
  return *std::ranges::find(layer_with(*this, key).fields, key, &Field::key);
}

const std::shared_ptr<const Mesh>& Scene::mesh_of(std::string_view key) const { return layer_with(*this, key).mesh; }

std::size_t Scene::size_of(std::string_view key) const {
  return field(key).location == Location::node ? mesh_of(key)->nodes.size() : mesh_of(key)->cells.size();
}

}  // namespace fieldscope

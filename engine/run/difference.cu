#include <algorithm>
#include <cmath>

#include "engine/base/angles.h"
#include "engine/base/errors.h"
#include "engine/compute/launch.h"
#include "engine/run/difference.h"

namespace fieldscope {
namespace {

struct Subtract {
  const float* first;
  const float* second;
  bool angles;
  float* difference;

  FS_HOST_DEVICE void operator()(Index i) const {
    constexpr auto turn = static_cast<float>(full_turn);
    const float plain = first[i] - second[i];
    difference[i] = angles ? plain - turn * std::rint(plain / turn) : plain;
  }
};

struct FirstThatExists {
  const float* first;
  const float* second;
  float* either;

  FS_HOST_DEVICE void operator()(Index i) const { either[i] = std::isnan(first[i]) ? second[i] : first[i]; }
};

/// A difference is lifted by this, so that it is not hidden where only the second run has a surface.
std::string either_key(const std::string& height) { return height.empty() ? "" : height + "_either"; }

constexpr auto difference_ending = "_difference";
constexpr auto mismatch = "the runs have different meshes, grids or particles, so they can only be seen side by side";

/// Whether values with the same index lie in the same place.
struct SamePlaces {
  bool operator()(const MeshLayer& a, const MeshLayer& b) const {
    return a.mesh->nodes == b.mesh->nodes && a.mesh->cells == b.mesh->cells;
  }
  bool operator()(const RasterLayer& a, const RasterLayer& b) const { return a.grid == b.grid; }
  bool operator()(const VolumeLayer& a, const VolumeLayer& b) const { return a.lattice == b.lattice; }
  bool operator()(const VectorLayer& a, const VectorLayer& b) const { return a.lattice == b.lattice; }
  bool operator()(const ParticleLayer& a, const ParticleLayer& b) const {
    return a.count == b.count && a.diameter == b.diameter;
  }
  template <class A, class B>
  bool operator()(const A& /*a*/, const B& /*b*/) const {
    return false;
  }
};

/// Returns how many there are.
std::size_t add_differences(Layer& layer, const Layer& other) {
  const auto strata = [](const Layer& of) { return std::get<MeshLayer>(of.content).strata.shares; };
  std::vector<Field> added;
  for (Field field : layer.fields()) {
    const auto twin = std::ranges::find(other.fields(), field.key, &Field::key);
    const bool has_size = is_linear(field.palette) || field.palette == Palette::cyclic;
    if (!has_size || twin == other.fields().end() || twin->unit != field.unit) continue;
    if (field.layered && strata(layer) != strata(other)) continue;
    if (std::ranges::count(layer.fields(), field.key, &Field::height) > 0)
      added.push_back({.key = either_key(field.key),
                       .label = field.label + ", of either run",
                       .unit = field.unit,
                       .location = field.location});
    field.key = difference_key(field.key);
    field.height = either_key(field.height);
    field.label += ", difference";
    field.palette = Palette::diverging;
    added.push_back(std::move(field));
  }
  std::visit(
      [&](auto& content) {
        if constexpr (requires { content.fields; })
          content.fields.insert(content.fields.end(), added.begin(), added.end());
        if constexpr (requires { content.currents; }) content.currents.clear();
      },
      layer.content);
  return added.size();
}

}  // namespace

std::string difference_key(const std::string& key) { return key + difference_ending; }

bool is_difference(const Field& field) { return field.key.ends_with(difference_ending); }

Scene difference_scene(const Scene& first, const Scene& second) {
  Scene scene = first;
  std::erase_if(scene.layers, [](const Layer& layer) { return layer.dots() != nullptr; });  // a sample, in no order
  std::size_t count = 0;
  for (Layer& layer : scene.layers) {
    const auto other = std::ranges::find(second.layers, layer.name, &Layer::name);
    if (layer.fields().empty() || other == second.layers.end()) continue;
    if (!std::visit(SamePlaces{}, layer.content, other->content)) throw InputError(mismatch);
    count += add_differences(layer, *other);
  }
  if (count == 0) throw InputError("the runs have no field in common");
  return scene;
}

void require_same_particles(const Scene& scene, const Frame& first, const Frame& second) {
  for (const Layer& layer : scene.layers) {
    if (layer.particles() == nullptr || layer.fields().empty()) continue;
    for (const Field& position : layer.particles()->positions) {
      const auto own = first.find(position.key);
      const auto other = second.find(position.key);
      if (position.cadence == Cadence::constant && own && other && own->download() != other->download())
        throw InputError(mismatch);
    }
  }
}

std::shared_ptr<Frame> difference_frame(const Executor& exec, const Scene& scene, std::shared_ptr<const Frame> first,
                                        const Frame& second, std::span<const std::string> keys) {
  exec.wait_for(first->ready);
  exec.wait_for(second.ready);
  const std::vector<Field> fields = scene.fields();
  auto frame = std::make_unique<Frame>(*first);
  const auto combine = [&](const std::string& key, const std::string& result, const auto& kernel_for) {
    const std::size_t size = scene.size_of(key);
    const float* own = first->values(key, size);
    const float* other = second.values(key, size);
    if (own == nullptr || other == nullptr) return;
    const auto values = std::make_shared<Buffer<float>>(Buffer<float>::unset(exec, size));
    exec.for_each("difference", static_cast<Index>(size), kernel_for(own, other, values->data()));
    frame->fields[result] = values;
  };
  for (const std::string& key : keys) {
    if (std::ranges::count(fields, difference_key(key), &Field::key) == 0) continue;
    const Field& field = scene.field(key);
    combine(key, difference_key(key), [&](const float* own, const float* other, float* result) {
      return Subtract{own, other, field.palette == Palette::cyclic, result};
    });
    if (!field.height.empty())
      combine(field.height, either_key(field.height), [](auto... arrays) { return FirstThatExists{arrays...}; });
  }
  exec.synchronize();
  // A solver reuses the buffers of a frame that nobody holds.
  return {frame.release(), [held = std::move(first)](const Frame* own) { delete own; }};
}

}  // namespace fieldscope

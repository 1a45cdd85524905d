#include <cmath>
#include <numbers>

#include "engine/compute/launch.h"
#include "engine/run/dot_sampler.h"
#include "engine/run/mesh_sampler.h"
#include "engine/run/raster_sampler.h"
#include "engine/run/sampler.h"

namespace fieldscope {
namespace {

struct Blank {
  Texel* texels;
  FS_HOST_DEVICE void operator()(Index i) const { texels[i] = {nothing, nothing}; }
};

struct RangeOfValue {
  FieldView field;
  FS_HOST_DEVICE Range operator()(Index i) const {
    const float value = field[i].value;
    return std::isfinite(value) ? Range{value, value} : Range{INFINITY, -INFINITY};
  }
};

struct Widen {
  FS_HOST_DEVICE Range operator()(Range a, Range b) const { return {smaller(a.min, b.min), larger(a.max, b.max)}; }
};

}  // namespace

Range range_of(const Executor& exec, const FieldView& field, std::size_t count, Palette palette) {
  switch (palette) {
    case Palette::cyclic: return {-std::numbers::pi_v<float>, std::numbers::pi_v<float>};
    case Palette::labels: return {0, 1 << 24};
    case Palette::signs: return {-1, 1};
    default: return exec.reduce("sample.range", static_cast<Index>(count), empty_range, RangeOfValue{field}, Widen{});
  }
}

struct Sampler::Cache {
  struct Ranges {
    FieldVersion version;
    Range values;
    Range heights;
  };

  explicit Cache(const Executor& exec) : meshes(exec), rasters(exec) {}

  MeshSampler meshes;
  RasterSampler rasters;
  std::map<std::string, Ranges> ranges;
};

Sampler::Sampler(Device device) : exec_(device), cache_(std::make_unique<Cache>(exec_)) {}

Sampler::~Sampler() = default;

FieldImage Sampler::sample(const Scene& scene, const Frame& frame, const SampleRequest& request) {
  const Field& field = scene.field(request.field);
  const float* values = frame.values(field.key, scene.size_of(field.key));
  const float* heights = field.height.empty() ? nullptr : frame.values(field.height, scene.size_of(field.height));
  FieldImage image{request.grid, Buffer<Texel>(exec_, request.grid.size()), empty_range, {0, 0}};
  if (values == nullptr || (heights == nullptr && !field.height.empty())) {
    exec_.for_each("sample.blank", static_cast<Index>(request.grid.size()), Blank{image.texels.data()});
    exec_.synchronize();
    return image;
  }

  exec_.wait_for(frame.ready);
  const bool on_relief = heights != nullptr && scene.field(field.height).location != field.location;
  const FieldView source{values, on_relief ? nullptr : heights};
  const FieldVersion version = frame.version_of(field);
  if (const auto* raster = std::get_if<RasterLayer>(&scene.layer_of(field.key).content)) {
    cache_->rasters.sample(*raster, field, version, source, request.smooth, image);
  } else if (const DotLayer* dots = scene.layer_of(field.key).dots()) {
    sample_dots(exec_, *dots, frame, values, image);
  } else {
    cache_->meshes.sample(scene.mesh_of(field.key), field.location, source, on_relief ? heights : nullptr,
                          request.smooth && is_linear(field.palette), image);
  }

  Cache::Ranges& ranges = cache_->ranges[field.key];
  if (ranges.version != version) {
    if (heights != nullptr)
      image.heights = range_of(exec_, {heights, nullptr}, scene.size_of(field.height), Palette::sequential);
    ranges = {version, range_of(exec_, source, scene.size_of(field.key), field.palette), image.heights};
  }
  image.values = ranges.values;
  image.heights = ranges.heights;
  exec_.synchronize();
  return image;
}

}  // namespace fieldscope

#include <cmath>
#include <numbers>

#include "engine/compute/launch.h"
#include "engine/run/current_sampler.h"
#include "engine/run/dot_sampler.h"
#include "engine/run/mesh_sampler.h"
#include "engine/run/raster_sampler.h"
#include "engine/run/sampler.h"
#include "engine/run/section_sampler.h"

namespace fieldscope {
namespace {

struct Blank {
  Texel* texels;
  FS_HOST_DEVICE void operator()(Index i) const { texels[i] = {nothing, nothing}; }
};

struct Widen {
  FS_HOST_DEVICE Range operator()(Range a, Range b) const { return {smaller(a.min, b.min), larger(a.max, b.max)}; }
};

struct RangeOverStrata {
  FieldView field;
  Index count;
  Index strata;

  FS_HOST_DEVICE Range operator()(Index i) const {
    Range range{INFINITY, -INFINITY};
    for (Index stratum = 0; stratum < strata; ++stratum) {
      const float value = FieldView{field.values + stratum * count, field.heights}[i].value;
      if (std::isfinite(value)) range = Widen{}(range, {value, value});
    }
    return range;
  }
};

}  // namespace

Range range_of(const Executor& exec, const FieldView& field, std::size_t count, Palette palette, std::size_t strata) {
  const RangeOverStrata term{field, static_cast<Index>(count), static_cast<Index>(strata)};
  switch (palette) {
    case Palette::cyclic: return {-std::numbers::pi_v<float>, std::numbers::pi_v<float>};
    case Palette::labels: return {0, 1 << 24};
    case Palette::signs: return {-1, 1};
    default: return exec.reduce("sample.range", term.count, empty_range, term, Widen{});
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
  const FieldView source = view_of(scene, frame, field, request.stratum);
  const float* heights = field.height.empty() ? nullptr : frame.values(field.height, scene.size_of(field.height));
  FieldImage image{request.grid, Buffer<Texel>(exec_, request.grid.size()), empty_range, {0, 0}};
  if (source.values == nullptr) {
    exec_.for_each("sample.blank", static_cast<Index>(request.grid.size()), Blank{image.texels.data()});
    exec_.synchronize();
    return image;
  }

  exec_.wait_for(frame.ready);
  const FieldVersion version = frame.version_of(field);
  if (const auto* raster = std::get_if<RasterLayer>(&scene.layer_of(field.key).content)) {
    cache_->rasters.sample(*raster, field, version, source, request.smooth, image);
  } else if (const DotLayer* dots = scene.layer_of(field.key).dots()) {
    sample_dots(exec_, *dots, frame, source.values, image);
  } else {
    cache_->meshes.sample(scene.mesh_of(field.key), field.location, source,
                          source.heights == nullptr ? heights : nullptr, request.smooth && is_linear(field.palette),
                          image);
  }

  Cache::Ranges& ranges = cache_->ranges[field.key];
  if (ranges.version != version) {
    if (heights != nullptr)
      image.heights = range_of(exec_, {heights, nullptr}, scene.size_of(field.height), Palette::sequential);
    const std::size_t size = scene.size_of(field.key);
    const std::size_t count = field.layered ? scene.mesh_of(field.key)->cells.size() : size;
    const std::size_t strata = field.layered ? size / count : 1;
    ranges = {version, range_of(exec_, view_of(scene, frame, field), count, field.palette, strata), image.heights};
  }
  image.values = ranges.values;
  image.heights = ranges.heights;
  exec_.synchronize();
  return image;
}

std::vector<Current> Sampler::currents(const Scene& scene, const Frame& frame, const CurrentRequest& request) {
  exec_.wait_for(frame.ready);
  return sample_currents(exec_, cache_->meshes, scene, frame, request);
}

VerticalSection Sampler::section(const Scene& scene, const Frame& frame, const SectionRequest& request) {
  exec_.wait_for(frame.ready);
  return sample_section(exec_, cache_->meshes, scene, frame, request);
}

}  // namespace fieldscope

#include "engine/compute/launch.h"
#include "engine/unwrap/method/solution.h"
#include "engine/unwrap/method/surface.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

struct Snap {
  /// A pixel within this many radians of a tie between two cycles loses reliability.
  static constexpr float safe_margin = 0.6F;

  RegionMap map;
  PlaneGrid surface;
  int side;  ///< of faults, whose pixels this pass is for
  const int* component_of_region;
  const float* input;
  float* phase;
  float* components;
  float* reliability;

  /// The weaker the guide, the more it gives way to the surface. A grown pixel keeps its cycle, for the surface may
  /// span a rupture.
  FS_HOST_DEVICE float repaired(Index i, Pixel pixel, int region) const {
    const float trust = map.guide[i].quality.value() / tuning::solid_quality;
    if (region != no_region && trust >= 1) return map.phase(i, region);
    const float smooth = surface.at(static_cast<float>(pixel.row), static_cast<float>(pixel.column)).phase;
    if (region == no_region)
      return smooth +
             smaller(trust, 1.0F) * wrapped(static_cast<float>(map.guide[i].phase) * radians_per_step - smooth);
    const float own = map.phase(i, region);
    return own + (1 - trust) * larger(smaller(smooth - own, tuning::most_smoothing), -tuning::most_smoothing);
  }

  FS_HOST_DEVICE void operator()(Index i) const {
    if ((map.fault_side(i) < 0) != (side < 0)) return;
    const Pixel pixel = map.extent.pixel(i);
    const int region = map.region_at(pixel);
    const float estimate = repaired(i, pixel, region);
    phase[i] = input[i] + cycle * std::rint((estimate - input[i]) * (1 / cycle));

    const float quality = map.guide[i].quality.value();
    const float margin = larger(pi - std::abs(phase[i] - estimate), 0.0F);
    const int component = region == no_region ? 0 : component_of_region[region];
    const float own = quality / (quality + tuning::reliable_quality) * smaller(margin / safe_margin, 1.0F);
    const bool masked = std::isnan(input[i]);
    const float rank = component == 0 ? own / 2 : own;
    reliability[i] = masked ? no_value : rank;
    components[i] = reliability[i] > 0.5F ? static_cast<float>(component) : no_value;
  }
};

struct DrawGroups {
  RegionMap map;
  const float* input;
  float* groups;
  float* phase;

  FS_HOST_DEVICE void operator()(Index i) const {
    const int region = std::isnan(input[i]) ? no_region : map.region_at(map.extent.pixel(i));
    groups[i] = region == no_region ? no_value : static_cast<float>(map.links[region].root % (1 << 24));
    phase[i] = region == no_region ? no_value : map.phase(i, region);
  }
};

}  // namespace

Solution snap_to_guide(const Signal& signal, const Merger& merger, const Components& components) {
  const Executor& exec = merger.executor();
  Solution solution{new_raster(exec, signal.extent), new_raster(exec, signal.extent), new_raster(exec, signal.extent)};
  for (const int side : signal.sides()) {
    const Surface surface(merger, 0, side);
    exec.for_each("unwrap.snap", signal.extent.size(),
                  Snap{merger.map(), surface.grid(), side, components.of_region.data(), signal.phase->data(),
                       solution.phase->data(), solution.components->data(), solution.reliability->data()});
  }
  solution.labelled_pixels = count_values(*solution.components);
  return solution;
}

void draw_groups(const Signal& signal, const Merger& merger, float* groups, float* phase) {
  merger.executor().for_each("unwrap.draw", signal.extent.size(),
                             DrawGroups{merger.map(), signal.phase->data(), groups, phase});
}

}  // namespace fieldscope::unwrap

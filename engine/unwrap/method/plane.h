#pragma once

#include "engine/unwrap/method/region_map.h"

namespace fieldscope::unwrap {

/// The unwrapped phase around the centre of a square of pixels, in radians.
struct alignas(16) Plane {
  float phase;
  float slope_right;
  float slope_down;
  float weight;

  /// The same plane about a centre that lies this many pixels away.
  FS_HOST_DEVICE Plane moved(float down, float right) const {
    return {phase + down * slope_down + right * slope_right, slope_right, slope_down, weight};
  }
};

/// A weighted mean of planes about one centre. Its weight is the sum of theirs.
class PlaneMean {
 public:
  FS_HOST_DEVICE void add(const Plane& plane, float weight) {
    sum_ = {sum_.phase + weight * plane.phase, sum_.slope_right + weight * plane.slope_right,
            sum_.slope_down + weight * plane.slope_down, sum_.weight + weight};
  }
  FS_HOST_DEVICE Plane mean() const {
    const float scale = 1 / (sum_.weight + tiny<float>);
    return {sum_.phase * scale, sum_.slope_right * scale, sum_.slope_down * scale, sum_.weight};
  }

 private:
  Plane sum_{};
};

/// Calls `visit(row, column, index, region)` for the pixels of a square that belong to a region.
template <class Visit>
FS_HOST_DEVICE void visit_square(const RegionMap& map, Pixel corner, int side, const Visit& visit) {
  const Overlap part = map.extent.overlap(corner, side);
  for (int row = 0; row < part.rows; ++row) {
    for (int column = 0; column < part.columns; ++column) {
      const int region = map.region_at(corner.moved(row, column));
      if (region != no_region) visit(row, column, map.extent.index(corner.moved(row, column)), region);
    }
  }
}

/// The mean of the tangent planes of a square's pixels, weighted by `weight_of(index, region)`.
template <class Weight>
FS_HOST_DEVICE Plane fit_plane(const RegionMap& map, Pixel corner, int side, const Weight& weight_of) {
  const float centre = static_cast<float>(side - 1) / 2;
  PlaneMean fit;
  visit_square(map, corner, side, [&](int row, int column, Index i, int region) {
    const Plane tangent{map.phase(i, region), static_cast<float>(map.guide[i].slope_right) * radians_per_step,
                        static_cast<float>(map.guide[i].slope_down) * radians_per_step};
    fit.add(tangent.moved(centre - static_cast<float>(row), centre - static_cast<float>(column)), weight_of(i, region));
  });
  return fit.mean();
}

}  // namespace fieldscope::unwrap

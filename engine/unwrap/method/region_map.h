#pragma once

#include "engine/unwrap/method/growth.h"

namespace fieldscope::unwrap {

/// A region's place in a group of merged regions.
struct alignas(8) Link {
  int root;    ///< the region that stands for the group
  int cycles;  ///< what its phase needs to match the group's
};

inline constexpr int no_region = -1;

/// How kernels see the regions, as merged so far.
struct RegionMap {
  Extent extent;
  const Guide* guide;
  const FaultSide* faults;  ///< null if there are none
  const Grown* grown;
  const int* first_region;
  const Region* regions;
  const Link* links;
  const int* group_sizes;  ///< by root

  FS_HOST_DEVICE int region_at(Pixel pixel) const {
    const int in_tile = grown[extent.index(pixel)].region;
    const Index tile = extent.in_squares(tile_side).index({pixel.row / tile_side, pixel.column / tile_side});
    return in_tile == 0 ? no_region : first_region[tile] + in_tile - 1;
  }

  /// The unwrapped guide phase of a pixel of `region`, in radians.
  FS_HOST_DEVICE float phase(Index i, int region) const {
    return static_cast<float>(grown[i].cycles + links[region].cycles) * cycle +
           static_cast<float>(guide[i].phase) * radians_per_step;
  }

  FS_HOST_DEVICE FaultSide fault_side(Index i) const { return faults == nullptr ? far_from_fault : faults[i]; }
};

}  // namespace fieldscope::unwrap

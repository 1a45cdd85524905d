#pragma once

#include <limits>

#include "engine/unwrap/method/signal.h"

namespace fieldscope::unwrap {

struct Region {
  std::uint32_t seed;  ///< the index of its first pixel
  int size;            ///< its pixels that are not masked
};

/// Regions that have each been unwrapped by themselves. None leaves its tile.
struct Growth {
  Buffer<Grown> pixels;
  Buffer<int> first_region;  ///< of each tile
  Buffer<Region> regions;
  Index grown_pixels;  ///< that are not masked
  bool complete;       ///< it was not cut short
};

/// Xu and Cumming's region growing. A limit on the rings shows it part of the way.
Growth grow_regions(const Signal& signal, const Buffer<Guide>& guide, int most_rings = std::numeric_limits<int>::max());

}  // namespace fieldscope::unwrap

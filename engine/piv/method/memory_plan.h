#pragma once

#include <cstddef>

#include "engine/piv/method/bricks.h"

namespace fieldscope::piv {

/// How the work is cut to fit the device. It changes no result.
struct MemoryPlan {
  int band_rows;           ///< of bricks, that are worked on at once
  std::size_t list_bytes;  ///< that each volume's lit voxels may keep on the device
  std::size_t most_bytes;  ///< that all of it can come to

  /// `other_bytes` are needed anyhow. Spread out, a voxel takes `dense_bytes`, and a band takes `margin` more rows of
  /// them. Throws an InputError if `limit` is too low for a single row of bricks.
  static MemoryPlan within(std::size_t limit, const Bricks& bricks, std::size_t other_bytes, double dense_bytes,
                           int margin);
};

}  // namespace fieldscope::piv

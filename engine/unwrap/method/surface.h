#pragma once

#include "engine/unwrap/method/merger.h"
#include "engine/unwrap/method/plane.h"

namespace fieldscope::unwrap {

/// One level of a pyramid of planes.
struct PlaneGrid {
  Extent extent;
  int side;  ///< of a square, in pixels
  Plane* planes;

  /// Blends the four planes around a place, given in pixels from the centre of the first pixel. Each counts with half
  /// its slope, which makes the blend exact for a paraboloid.
  FS_HOST_DEVICE Plane at(float row, float column) const {
    const auto spacing = static_cast<float>(side);
    const float y = (row + 0.5F) / spacing - 0.5F;
    const float x = (column + 0.5F) / spacing - 0.5F;
    PlaneMean blend;
    unrolled<4>([&](int k) {
      const Pixel node{static_cast<int>(std::floor(y)) + k / 2, static_cast<int>(std::floor(x)) + k % 2};
      const Pixel inside{larger(smaller(node.row, extent.rows - 1), 0),
                         larger(smaller(node.column, extent.columns - 1), 0)};
      const float down = y - static_cast<float>(node.row);
      const float right = x - static_cast<float>(node.column);
      blend.add(
          planes[extent.index(inside)].moved(spacing * (static_cast<float>(node.row - inside.row) + down / 2),
                                             spacing * (static_cast<float>(node.column - inside.column) + right / 2)),
          (1 - std::abs(down)) * (1 - std::abs(right)));
    });
    return blend.mean();
  }
};

/// A smooth surface that follows the good pixels of large groups and spans all others: planes are averaged up a
/// pyramid, and handed down again wherever a square has too little of its own.
class Surface {
 public:
  /// Of the groups with at least `least_size` pixels, without those just beyond a fault as seen from its `side`.
  Surface(const Merger& merger, int least_size, int side);

  const PlaneGrid& grid() const { return grid_; }

 private:
  Buffer<Plane> planes_;
  PlaneGrid grid_;
};

/// The pixels that a group needs to count as mainland.
int mainland_size(const Merger& merger);

/// Shifts the mainland so that its mean phase is near zero, and each smaller group onto the mainland's surface.
void level_groups(Merger& merger);

}  // namespace fieldscope::unwrap

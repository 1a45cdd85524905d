#pragma once

#include <optional>

#include "engine/piv/method/sparse_volume.h"

namespace fieldscope::piv {

/// How kernels see some rows of a volume with all their cells, lit or not. A cell is the mean of `bin`³ voxels.
struct SlabView {
  static constexpr float counts_per_brightness = 1 << 14;

  Extent3 extent;
  int first_row;  ///< in cells
  int bin;
  const int* sums;

  FS_HOST_DEVICE Index3 inward(Index3 cell) const { return {cell.x, cell.y - first_row, cell.z}; }
  FS_HOST_DEVICE float brightness_per_count() const {
    return 1 / (counts_per_brightness * static_cast<float>(bin * bin * bin));
  }
  /// Zero outside.
  FS_HOST_DEVICE float operator[](Index3 cell) const {
    return extent.contains(inward(cell)) ? static_cast<float>(sums[extent.index(inward(cell))]) * brightness_per_count()
                                         : 0;
  }
};

/// So that no one particle decides a window, correlation sees no voxel as brighter than this.
inline constexpr float correlation_cap = 2;

/// Spreads out rows of a volume on demand, and keeps the last.
class DenseSlab {
 public:
  /// The volume must outlive it, and not change.
  DenseSlab(const SparseVolume& volume, int bin, float cap = correlation_cap)
      : volume_(volume), bin_(bin), cap_(cap), sums_(volume.executor(), 0) {}

  int bin() const { return bin_; }
  const SparseVolume& volume() const { return volume_; }
  /// Holds at least these rows of voxels, as far as the volume has them, until the next call.
  SlabView cover(Rows rows);
  void release();

 private:
  const SparseVolume& volume_;
  int bin_;
  float cap_;
  std::optional<Rows> held_;
  Buffer<int> sums_;
};

}  // namespace fieldscope::piv

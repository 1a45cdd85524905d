#pragma once

#include <array>
#include <cstdint>

#include "engine/base/space.h"
#include "engine/compute/executor.h"
#include "engine/compute/math.h"

/// A volume is cut into bricks, and each lists the few of its voxels that are lit.
namespace fieldscope::piv {

using Float3 = Vector3<float>;

/// A line of a brick is as long as a word has bits.
inline constexpr int brick_side = 32;
inline constexpr int brick_lines = brick_side * brick_side;

/// Bricks are numbered along x, then z, then y, so that a range of numbers is a slab across the thin direction.
struct Bricks {
  Extent3 voxels;

  FS_HOST_DEVICE int rows() const { return voxels.in_cubes(brick_side).y; }
  FS_HOST_DEVICE Index per_row() const { return voxels.in_cubes(brick_side).size() / rows(); }
  FS_HOST_DEVICE Index count() const { return per_row() * rows(); }
  FS_HOST_DEVICE Index3 corner(Index brick) const {
    const Extent3 counts = voxels.in_cubes(brick_side);
    const Index3 place = Extent3{{counts.x, counts.z, counts.y}}.place(brick);
    return Index3{place.x, place.z, place.y} * brick_side;
  }
};

/// A voxel's place in its brick, under the logarithm of its brightness. A typical particle image has a peak of 1.
struct LitVoxel {
  static constexpr int place_bits = 15;
  static constexpr int levels_per_octave = 4096;
  static constexpr int brightest_octave = 4;
  static constexpr int top_level = (1 << (32 - place_bits)) - 1;

  std::uint32_t bits;

  FS_HOST_DEVICE Index3 place() const {
    return {static_cast<int>(bits % brick_side), static_cast<int>(bits / brick_side % brick_side),
            static_cast<int>(bits / brick_lines % brick_side)};
  }
  FS_HOST_DEVICE float octave() const {
    return static_cast<float>(static_cast<int>(bits >> place_bits) - top_level) / levels_per_octave + brightest_octave;
  }
  FS_HOST_DEVICE float brightness() const { return power_of_two(octave()); }
  FS_HOST_DEVICE LitVoxel at_octave(float value) const {
    const float level =
        larger(smaller((value - brightest_octave) * levels_per_octave, 0.0F) + (top_level + 0.5F), 0.0F);
    return {static_cast<std::uint32_t>(static_cast<int>(level)) << place_bits | bits % (1 << place_bits)};
  }
};

/// Where a brick's voxels stand in a list. Their order varies, so all sums over them are on integers.
struct Segment {
  std::uint32_t first;
  int count;
};

/// How kernels see some rows of bricks. A tile is a brick.
struct BandView {
  Bricks bricks;
  Index first_brick;
  Index tiles;
  Segment* segments;
  LitVoxel* voxels;

  FS_HOST_DEVICE Index3 corner(Index tile) const { return bricks.corner(first_brick + tile); }
};

/// A range of voxels along y.
struct Rows {
  int first;
  int end;

  bool operator==(const Rows&) const = default;
};

}  // namespace fieldscope::piv

#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <numbers>

#include "engine/compute/executor.h"
#include "engine/compute/math.h"

/// What the stages of unwrapping keep for each pixel.
namespace fieldscope::unwrap {

inline constexpr float pi = std::numbers::pi_v<float>;
inline constexpr float cycle = 2 * pi;
inline constexpr float no_value = std::numeric_limits<float>::quiet_NaN();

/// A tile is as wide as a word has bits.
inline constexpr int tile_side = 32;
inline constexpr int tile_area = tile_side * tile_side;

struct Pixel {
  int row;
  int column;

  FS_HOST_DEVICE Pixel moved(int down, int right) const { return {row + down, column + right}; }
};

/// The part of a square that lies in a raster, counted from the square's corner.
struct Overlap {
  Pixel first;
  int rows;
  int columns;
};

/// The size of a raster, which is stored row by row.
struct Extent {
  int rows;
  int columns;

  FS_HOST_DEVICE Index size() const { return static_cast<Index>(rows) * columns; }
  FS_HOST_DEVICE Index index(Pixel p) const { return static_cast<Index>(p.row) * columns + p.column; }
  /// For rasters of up to 2³² pixels.
  FS_HOST_DEVICE Pixel pixel(Index i) const {
    const auto row = static_cast<int>(static_cast<std::uint32_t>(i) / static_cast<std::uint32_t>(columns));
    return {row, static_cast<int>(i - static_cast<Index>(row) * columns)};
  }
  FS_HOST_DEVICE bool contains(Pixel p) const {
    return p.row >= 0 && p.row < rows && p.column >= 0 && p.column < columns;
  }

  FS_HOST_DEVICE Overlap overlap(Pixel corner, int side) const {
    const Pixel first{larger(-corner.row, 0), larger(-corner.column, 0)};
    return {first, smaller(side, rows - corner.row) - first.row, smaller(side, columns - corner.column) - first.column};
  }

  /// The squares of `side` pixels that cover it.
  FS_HOST_DEVICE Extent in_squares(int side) const { return {(rows + side - 1) / side, (columns + side - 1) / side}; }
  FS_HOST_DEVICE Pixel corner_of_square(Index square, int side) const {
    const Pixel place = in_squares(side).pixel(square);
    return {place.row * side, place.column * side};
  }
  FS_HOST_DEVICE Index tiles() const { return in_squares(tile_side).size(); }
  FS_HOST_DEVICE Pixel corner_of_tile(Index tile) const { return corner_of_square(tile, tile_side); }
};

/// The angle from -pi to pi that differs from `phase` by whole cycles.
FS_HOST_DEVICE float wrapped(float phase) { return phase - cycle * std::rint(phase * (1 / cycle)); }

/// The bits of a float that is not negative are close to its logarithm. 2,048 of these add up without overflow.
FS_HOST_DEVICE int rough_logarithm(float value) { return std::bit_cast<int>(value) >> 11; }
FS_HOST_DEVICE float rough_exponential(int logarithm) { return std::bit_cast<float>(logarithm << 11); }

/// Regions are grown and merged in whole steps of phase, so that every device decides alike.
inline constexpr int steps_per_cycle = 1 << 16;
inline constexpr float radians_per_step = cycle / steps_per_cycle;

FS_HOST_DEVICE int to_steps(float radians) { return static_cast<int>(std::rint(radians * (1 / radians_per_step))); }
FS_HOST_DEVICE int nearest_cycle(int steps) { return (steps + steps_per_cycle / 2) >> 16; }

/// How far the guide can be trusted at a pixel: under 1 in noise, and over 1000 on clean, gentle fringes.
/// It is the upper half of a float, and is ordered like one.
struct Quality {
  std::uint16_t bits;

  FS_HOST_DEVICE static Quality of(float value) {
    return {static_cast<std::uint16_t>(std::bit_cast<std::uint32_t>(value) >> 16)};
  }
  FS_HOST_DEVICE float value() const { return std::bit_cast<float>(static_cast<std::uint32_t>(bits) << 16); }
};

/// The filtered phase, which is what gets unwrapped, with its slope from one pixel to the next. All are in steps.
struct alignas(8) Guide {
  std::int16_t phase;
  std::int16_t slope_right;
  std::int16_t slope_down;
  Quality quality;
};

/// The rise of the phase from one pixel to a neighbour, by the mean of their slopes.
FS_HOST_DEVICE int expected_rise(const Guide& from, const Guide& to, int down, int right) {
  return (down * (from.slope_down + to.slope_down) + right * (from.slope_right + to.slope_right)) / 2;
}

/// Where growth has left a pixel.
struct alignas(2) Grown {
  std::uint8_t region;  ///< its number in the tile, from 1; 0 for a pixel that no region took
  std::int8_t cycles;   ///< added to the guide phase
};

/// A pixel's place beside the nearest fault line. The sign tells the side.
using FaultSide = std::int8_t;
inline constexpr FaultSide far_from_fault = 0;
inline constexpr FaultSide near_fault = 1;
inline constexpr FaultSide on_fault = 2;

}  // namespace fieldscope::unwrap

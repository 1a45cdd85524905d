#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/fracture/method/model.h"

namespace fieldscope::fracture {

/// Finds particles by their places. Cells are one spacing wide, with whole numbers for centres, and particles are
/// numbered in the order of their cells, so that a row of cells holds a run of numbers.
struct CellList {
  static constexpr double most_cells = 1e9;

  Extent3 extent;
  std::vector<std::int32_t> starts;  ///< of each cell's particles, and then their number

  static Index3 cell_of(Point3 point) {
    const auto along = [](double x) { return static_cast<int>(std::floor(std::clamp(x, -2e9, 2e9) + 0.5)); };
    return {along(point.x), along(point.y), along(point.z)};
  }

  /// The particle of a cell on a lattice, or -1.
  std::int32_t particle_in(Index3 cell) const {
    if (!extent.contains(cell)) return -1;
    const std::int64_t index = extent.index(cell);
    return starts[index + 1] > starts[index] ? starts[index] : -1;
  }

  /// Calls `visit(i, offset)` in rising order for the particles within `radius`.
  template <class Visit>
  void for_each_near(std::span<const Place> places, Point3 centre, double radius, const Visit& visit) const {
    const Index3 low = cell_of(centre - Point3{radius, radius, radius});
    const Index3 high = cell_of(centre + Point3{radius, radius, radius});
    const auto gap = [](double from, int cell) { return std::max(std::abs(cell - from) - 0.5, 0.0); };
    for (int z = std::max(low.z, 0); z <= std::min(high.z, extent.z - 1); ++z) {
      for (int y = std::max(low.y, 0); y <= std::min(high.y, extent.y - 1); ++y) {
        const double left = radius * radius - gap(centre.y, y) * gap(centre.y, y) - gap(centre.z, z) * gap(centre.z, z);
        if (left < 0) continue;
        const auto start_at = [&](double x) {
          return starts[extent.index({static_cast<int>(std::clamp<double>(x, 0, extent.x)), y, z})];
        };
        const std::int32_t end = start_at(centre.x + std::sqrt(left) + 1.5);
        for (std::int32_t i = start_at(centre.x - std::sqrt(left) + 0.5); i < end; ++i) {
          const Point3 offset = places[i].point() - centre;
          if (dot(offset, offset) <= radius * radius) visit(i, offset);
        }
      }
    }
  }
};

}  // namespace fieldscope::fracture

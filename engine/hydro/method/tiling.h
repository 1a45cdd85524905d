#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {

/// The most that one tile can hold.
struct TileCapacity {
  static constexpr int predicted = 256;  ///< its own cells and their neighbours
  static constexpr int loaded = 352;     ///< those, their neighbours, and a ghost for each of their outer sides
  static constexpr int edges(int sides) { return sides == 3 ? 352 : 448; }
};

/// The cells renumbered by their time-step level and along a Hilbert curve, and cut into runs that each fit a tile and
/// have one level.
struct Tiling {
  std::vector<std::int32_t> original;    ///< for each new number, the mesh's
  std::vector<std::int32_t> renumbered;  ///< the inverse
  Neighbours neighbours;                 ///< in new numbers. A triangle is its own fourth neighbour.
  std::vector<std::int32_t> first_cell;  ///< of each tile, and one more
  std::vector<std::int32_t> levels;      ///< in new numbers

  /// Without `mesh_levels`, all are zero.
  Tiling(const Mesh& mesh, const Neighbours& mesh_neighbours, int sides,
         std::span<const std::int32_t> mesh_levels = {});
  int top_level() const { return levels.back(); }
  std::size_t tiles() const { return first_cell.size() - 1; }

  std::vector<std::int32_t> renumber(std::vector<std::int32_t> cells) const {
    for (std::int32_t& cell : cells) cell = renumbered[cell];
    return cells;
  }

  /// Values of the mesh's cells under the new numbers. None give none.
  template <class To, class From>
  std::vector<To> in_order(const std::vector<From>& values) const {
    std::vector<To> ordered(values.size());
    for (std::size_t cell = 0; cell < values.size(); ++cell) ordered[cell] = static_cast<To>(values[original[cell]]);
    return ordered;
  }
};

}  // namespace fieldscope::hydro

#pragma once

#include <cstdint>
#include <vector>

#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {

/// The most that one tile can hold.
struct TileCapacity {
  static constexpr int predicted = 256;  ///< its own cells and their neighbours
  static constexpr int loaded = 352;     ///< those, their neighbours, and a ghost for each of their outer sides
  static constexpr int edges(int sides) { return sides == 3 ? 352 : 448; }
};

/// The cells renumbered along a Hilbert curve, and cut into runs that each fit a tile.
struct Tiling {
  std::vector<std::int32_t> original;    ///< for each new number, the mesh's
  std::vector<std::int32_t> renumbered;  ///< the inverse
  Neighbours neighbours;                 ///< in new numbers. A triangle is its own fourth neighbour.
  std::vector<std::int32_t> first_cell;  ///< of each tile, and one more

  Tiling(const Mesh& mesh, const Neighbours& mesh_neighbours, int sides);
  std::size_t tiles() const { return first_cell.size() - 1; }
};

}  // namespace fieldscope::hydro

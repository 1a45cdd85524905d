#pragma once

// Particles are sorted by tile. A team works on a chunk of one tile's, with the nodes around it in its scratch memory.

#include <algorithm>

#include "engine/plasma/method/species.h"

namespace fieldscope::plasma {

struct Chunk {
  static constexpr int most_slots = 8192;

  int species = 0;
  std::uint32_t first = 0;
  std::uint32_t end = 0;
  Index2 origin;  ///< the first node of its window

  /// The part of it that is in use.
  FS_HOST_DEVICE Chunk used_by(const Species& owner) const {
    return {species, first, smaller(end, owner.used), origin};
  }
  FS_HOST_DEVICE bool is_empty() const { return first >= end; }
};

/// The nodes of a tile and of a margin around it, into which its particles stray between two sorts.
struct Window {
  static constexpr int margin = 8;
  static constexpr int usual_side = 16 + 2 * margin + 1;
  static constexpr int most_nodes = usual_side * usual_side;
  static constexpr int outside = -1;

  Domain domain;
  Index2 nodes;
  Index2 origin;

  FS_HOST_DEVICE int size() const { return nodes.x * nodes.y; }

  /// The number in the window of a cell's first node, or `outside`.
  FS_HOST_DEVICE int first_node_of(Index2 cell) const {
    const int column = cell.x - origin.x + (cell.x < origin.x ? domain.nodes.x : 0);
    const int row = cell.y - origin.y + (cell.y < origin.y ? domain.nodes.y : 0);
    return larger(column - nodes.x, row - nodes.y) < -1 ? row * nodes.x + column : outside;
  }

  FS_HOST_DEVICE Corners corners(int first) const { return {first, first + 1, first + nodes.x, first + nodes.x + 1}; }
};

/// Tiles are 16 cells square, unless one window can span a narrow grid.
struct Tiling {
  explicit Tiling(const Domain& grid) : domain(grid) {
    window.y = std::min(grid.cells.y + 1, Window::usual_side);
    window.x = std::min(grid.cells.x + 1, Window::most_nodes / window.y);
    margin = {window.x > grid.cells.x ? 0 : Window::margin, window.y > grid.cells.y ? 0 : Window::margin};
    cells = window - margin * 2 - Index2{1, 1};
    tiles = {(grid.cells.x + cells.x - 1) / cells.x, (grid.cells.y + cells.y - 1) / cells.y};
  }

  int count() const { return tiles.x * tiles.y; }
  FS_HOST_DEVICE int tile_of(Point place) const {
    return static_cast<int>(place.y) / cells.y * tiles.x + static_cast<int>(place.x) / cells.x;
  }
  Index2 origin_of(int tile) const {
    return domain.node_at(domain.index(Index2{tile % tiles.x * cells.x, tile / tiles.x * cells.y} - margin));
  }
  FS_HOST_DEVICE Window window_of(const Chunk& chunk) const { return {domain, window, chunk.origin}; }

  Domain domain;
  Index2 window;  ///< in nodes
  Index2 margin;
  Index2 cells;  ///< of a tile
  Index2 tiles;
};

}  // namespace fieldscope::plasma

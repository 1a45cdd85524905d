#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope {

/// The cells around each node, in rising order.
struct CellsAroundNodes {
  std::vector<std::int32_t> first;  ///< into `cells`, for each node and one more
  std::vector<std::int32_t> cells;

  explicit CellsAroundNodes(const Mesh& mesh);
  std::span<const std::int32_t> of(std::int32_t node) const {
    return {cells.begin() + first[node], cells.begin() + first[node + 1]};
  }
};

constexpr std::int32_t no_cell = -1;

/// For each cell, the cell across each side, or `no_cell`. Side k runs from corner k to corner k + 1.
using Neighbours = std::vector<std::array<std::int32_t, 4>>;

/// Throws an InputError where cells overlap. They must run anticlockwise.
Neighbours find_neighbours(const Mesh& mesh);

/// For each cell, the lowest one that can be reached from it across sides.
std::vector<std::int32_t> connected_parts(const Neighbours& neighbours);

struct CellSide {
  std::int32_t cell;
  std::int32_t side;
};

/// The sides that have no neighbour.
std::vector<CellSide> outer_sides(const Mesh& mesh, const Neighbours& neighbours);

/// Zero inside the cell.
double distance_to_cell(const Mesh& mesh, const Cell& cell, Point point);

struct NearestCell {
  std::int32_t cell = no_cell;
  double distance = 0;
};

/// The cell that holds `point`, or else the nearest. Where `allowed` is not empty, only cells that it marks count.
NearestCell nearest_cell(const Mesh& mesh, Point point, const std::vector<bool>& allowed = {});

}  // namespace fieldscope

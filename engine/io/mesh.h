#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope {

/// The nodes of a triangle or a quadrilateral.
struct Cell {
  static constexpr std::int32_t no_node = -1;
  std::array<std::int32_t, 4> nodes{no_node, no_node, no_node, no_node};

  constexpr int sides() const { return nodes[3] == no_node ? 3 : 4; }
  /// Counts on round the cell, so that `corner(sides())` is the first node again.
  constexpr std::int32_t corner(int k) const { return nodes[k < sides() ? k : k - sides()]; }
  constexpr std::array<std::int32_t, 2> side(int k) const { return {corner(k), corner(k + 1)}; }
  constexpr bool operator==(const Cell&) const = default;
};

/// A named run of edges, as a mesh file marks them.
struct MeshBoundary {
  std::string name;
  std::vector<std::array<std::int32_t, 2>> edges;
  bool open = false;  ///< the file says that water crosses it
};

/// A surface of triangles and quadrilaterals over a plane.
struct Mesh {
  std::vector<Point> nodes;
  std::vector<double> heights;  ///< one for each node
  std::vector<Cell> cells;
  std::vector<MeshBoundary> boundaries;
  std::string crs;  ///< WKT, or empty if unknown

  /// 3, or 4 if any cell is a quadrilateral.
  int most_sides() const;
  /// Positive if the nodes run anticlockwise.
  double area(const Cell& cell) const;
  double perimeter(const Cell& cell) const;
  double longest_side(const Cell& cell) const;
  double inradius(const Cell& cell) const { return 2 * area(cell) / perimeter(cell); }
  /// The area over the squares of the sides: 1 for an equilateral triangle or a square, and 0 for a flat cell.
  double quality(const Cell& cell) const;
  Point centroid(const Cell& cell) const;
  double mean_height(const Cell& cell) const;
};

/// Is told early how many cells a mesh will have at least, and may throw.
using SizeCheck = std::function<void(std::size_t)>;

/// Turns every cell anticlockwise and drops unused nodes. Throws an InputError for a flat or crossed cell.
void tidy_mesh(Mesh& mesh);

/// `columns` by `rows` rectangles over `box` at height zero, each halved into triangles if `halved`.
Mesh grid_mesh(const Box& box, int columns, int rows, bool halved);

}  // namespace fieldscope

#include "engine/io/mesh.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"

namespace fieldscope {
namespace {

/// The share of the area that goes with each corner, for triangles fanned out from the first.
std::array<double, 4> corner_weights(const Mesh& mesh, const Cell& cell) {
  if (cell.sides() == 3) return {1.0 / 3, 1.0 / 3, 1.0 / 3, 0};
  const double first = mesh.area({{cell.nodes[0], cell.nodes[1], cell.nodes[2], Cell::no_node}}) / mesh.area(cell);
  return {1.0 / 3, first / 3, 1.0 / 3, (1 - first) / 3};
}

/// A triangle's fourth is zero.
std::array<double, 4> side_lengths(const Mesh& mesh, const Cell& cell) {
  std::array<double, 4> sides{};
  for (int k = 0; k < cell.sides(); ++k) sides[k] = length(mesh.nodes[cell.corner(k + 1)] - mesh.nodes[cell.corner(k)]);
  return sides;
}

void require_sound(const Mesh& mesh, const Cell& cell, std::size_t number) {
  const Point origin = mesh.nodes[cell.nodes[0]];
  double longest = 0;
  int reflex_corners = 0;
  for (int k = 0; k < cell.sides(); ++k) {
    const Point side = mesh.nodes[cell.corner(k + 1)] - mesh.nodes[cell.corner(k)];
    longest = std::max(longest, dot(side, side));
    if (cross(side, mesh.nodes[cell.corner(k + 2)] - mesh.nodes[cell.corner(k + 1)]) <= 0) ++reflex_corners;
  }
  if (mesh.area(cell) > 1e-9 * longest && reflex_corners < 2) return;
  throw InputError(
      fmt::format("cell {} near ({:.10g}, {:.10g}) is flat or crosses itself", number, origin.x, origin.y));
}

void drop_unused_nodes(Mesh& mesh) {
  std::vector<std::int32_t> renumbered(mesh.nodes.size(), Cell::no_node);
  for (const Cell& cell : mesh.cells) {
    for (int k = 0; k < cell.sides(); ++k) renumbered[cell.nodes[k]] = 0;
  }
  std::int32_t kept = 0;
  for (std::size_t node = 0; node < renumbered.size(); ++node) {
    if (renumbered[node] == Cell::no_node) continue;
    mesh.nodes[kept] = mesh.nodes[node];
    mesh.heights[kept] = mesh.heights[node];
    renumbered[node] = kept++;
  }
  if (std::cmp_equal(kept, renumbered.size())) return;
  mesh.nodes.resize(kept);
  mesh.heights.resize(kept);
  for (Cell& cell : mesh.cells) {
    for (int k = 0; k < cell.sides(); ++k) cell.nodes[k] = renumbered[cell.nodes[k]];
  }
  for (MeshBoundary& boundary : mesh.boundaries) {
    for (auto& edge : boundary.edges) edge = {renumbered[edge[0]], renumbered[edge[1]]};
    std::erase_if(boundary.edges, [](const auto& edge) { return std::ranges::min(edge) == Cell::no_node; });
  }
}

}  // namespace

int Mesh::most_sides() const { return std::ranges::max(cells, {}, &Cell::sides).sides(); }

double Mesh::area(const Cell& cell) const {
  // Half the cross product of the diagonals. A triangle's fourth corner is its first.
  return cross(nodes[cell.corner(2)] - nodes[cell.corner(0)], nodes[cell.corner(3)] - nodes[cell.corner(1)]) / 2;
}

double Mesh::perimeter(const Cell& cell) const {
  const std::array sides = side_lengths(*this, cell);
  return std::accumulate(sides.begin(), sides.end(), 0.0);
}

double Mesh::longest_side(const Cell& cell) const { return std::ranges::max(side_lengths(*this, cell)); }

double Mesh::quality(const Cell& cell) const {
  const std::array sides = side_lengths(*this, cell);
  const double squares = std::inner_product(sides.begin(), sides.end(), sides.begin(), 0.0);
  return (cell.sides() == 3 ? 4 * std::numbers::sqrt3 : 4) * area(cell) / squares;
}

Point Mesh::centroid(const Cell& cell) const {
  const std::array weights = corner_weights(*this, cell);
  const Point origin = nodes[cell.nodes[0]];
  Point offset;
  for (int k = 1; k < cell.sides(); ++k) offset = offset + (nodes[cell.nodes[k]] - origin) * weights[k];
  return origin + offset;
}

double Mesh::mean_height(const Cell& cell) const {
  const std::array weights = corner_weights(*this, cell);
  const double origin = heights[cell.nodes[0]];
  double offset = 0;
  for (int k = 1; k < cell.sides(); ++k) offset += (heights[cell.nodes[k]] - origin) * weights[k];
  return origin + offset;
}

void tidy_mesh(Mesh& mesh) {
  if (mesh.cells.empty()) throw InputError("the mesh has no triangles or quadrilaterals");
  for (std::size_t index = 0; index < mesh.cells.size(); ++index) {
    Cell& cell = mesh.cells[index];
    // Some programs write a triangle as a quadrilateral with a node repeated.
    if (cell.nodes[3] == cell.nodes[2] || cell.nodes[3] == cell.nodes[0]) cell.nodes[3] = Cell::no_node;
    if (mesh.area(cell) < 0) std::reverse(cell.nodes.begin(), cell.nodes.begin() + cell.sides());
    require_sound(mesh, cell, index + 1);
  }
  drop_unused_nodes(mesh);
}

Mesh grid_mesh(const Box& box, int columns, int rows, bool halved) {
  Mesh mesh;
  mesh.nodes.reserve(static_cast<std::size_t>(columns + 1) * (rows + 1));
  for (int row = 0; row <= rows; ++row) {
    for (int column = 0; column <= columns; ++column) {
      mesh.nodes.push_back(box.min + Point{box.width() * column / columns, box.height() * row / rows});
    }
  }
  mesh.heights.resize(mesh.nodes.size());
  mesh.cells.reserve(static_cast<std::size_t>(columns) * rows * (halved ? 2 : 1));
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const std::int32_t first = row * (columns + 1) + column;
      const Cell square{{first, first + 1, first + columns + 2, first + columns + 1}};
      if (!halved) {
        mesh.cells.push_back(square);
        continue;
      }
      // The diagonals alternate, so that the mesh favours no direction.
      const int start = (row + column) % 2;
      for (const int k : {start, start + 2}) {
        mesh.cells.push_back({{square.corner(k), square.corner(k + 1), square.corner(k + 2), Cell::no_node}});
      }
    }
  }
  return mesh;
}

}  // namespace fieldscope

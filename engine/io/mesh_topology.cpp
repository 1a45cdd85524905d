#include "engine/io/mesh_topology.h"

#include <algorithm>
#include <atomic>
#include <limits>
#include <numeric>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"

namespace fieldscope {
namespace {

bool has_side(const Cell& cell, std::int32_t from, std::int32_t to) {
  for (int k = 0; k < cell.sides(); ++k) {
    if (cell.corner(k) == from) return cell.corner(k + 1) == to;
  }
  return false;
}

std::array<Point, 4> corners_of(const Mesh& mesh, const Cell& cell) {
  return {mesh.nodes[cell.corner(0)], mesh.nodes[cell.corner(1)], mesh.nodes[cell.corner(2)],
          mesh.nodes[cell.corner(3)]};
}

/// A lower bound of the distance, which is quick to find.
double gap_to_bounds(const std::array<Point, 4>& corners, Point point) {
  Box box;
  for (const Point corner : corners) box.include(corner);
  return std::max({box.min.x - point.x, point.x - box.max.x, box.min.y - point.y, point.y - box.max.y});
}

}  // namespace

CellsAroundNodes::CellsAroundNodes(const Mesh& mesh) : first(mesh.nodes.size() + 1) {
  for (const Cell& cell : mesh.cells) {
    for (int k = 0; k < cell.sides(); ++k) ++first[cell.nodes[k]];
  }
  std::inclusive_scan(first.begin(), first.end(), first.begin());
  cells.resize(first.back());
  for (auto index = static_cast<std::int32_t>(mesh.cells.size()) - 1; index >= 0; --index) {
    const Cell& cell = mesh.cells[index];
    for (int k = 0; k < cell.sides(); ++k) cells[--first[cell.nodes[k]]] = index;
  }
}

Neighbours find_neighbours(const Mesh& mesh) {
  const CellsAroundNodes around(mesh);
  const auto count = static_cast<std::int32_t>(mesh.cells.size());
  Neighbours neighbours(count, {no_cell, no_cell, no_cell, no_cell});
  std::atomic<std::int32_t> overlapping = no_cell;
  parallel_for(count, [&](std::int32_t index) {
    const Cell& cell = mesh.cells[index];
    for (int k = 0; k < cell.sides(); ++k) {
      for (const std::int32_t other : around.of(cell.corner(k))) {
        if (other == index) continue;
        if (has_side(mesh.cells[other], cell.corner(k + 1), cell.corner(k))) neighbours[index][k] = other;
        if (has_side(mesh.cells[other], cell.corner(k), cell.corner(k + 1))) overlapping = index;
      }
    }
  });
  if (overlapping != no_cell) {
    throw InputError(
        fmt::format("cell {} overlaps a neighbour: it is repeated, or the mesh is folded", overlapping + 1));
  }
  return neighbours;
}

std::vector<std::int32_t> connected_parts(const Neighbours& neighbours) {
  std::vector<std::int32_t> parts(neighbours.size(), no_cell);
  std::vector<std::int32_t> due;
  for (std::int32_t first = 0; first < std::ssize(parts); ++first) {
    for (due.push_back(first); !due.empty();) {
      const std::int32_t cell = due.back();
      due.pop_back();
      if (cell == no_cell || parts[cell] != no_cell) continue;
      parts[cell] = first;
      due.insert(due.end(), neighbours[cell].begin(), neighbours[cell].end());
    }
  }
  return parts;
}

std::vector<CellSide> outer_sides(const Mesh& mesh, const Neighbours& neighbours) {
  std::vector<CellSide> sides;
  for (std::int32_t cell = 0; cell < std::ssize(mesh.cells); ++cell) {
    for (int k = 0; k < mesh.cells[cell].sides(); ++k) {
      if (neighbours[cell][k] == no_cell) sides.push_back({cell, k});
    }
  }
  return sides;
}

double distance_to_cell(const Mesh& mesh, const Cell& cell, Point point) {
  const std::array corners = corners_of(mesh, cell);
  if (polygon_contains(corners, point)) return 0;
  double distance = std::numeric_limits<double>::infinity();
  for (int k = 0; k < cell.sides(); ++k)
    distance = std::min(distance, distance_to_segment(point, corners[k], corners[(k + 1) % 4]));
  return distance;
}

NearestCell nearest_cell(const Mesh& mesh, Point point, const std::vector<bool>& allowed) {
  NearestCell nearest{no_cell, std::numeric_limits<double>::infinity()};
  const auto count = static_cast<std::int32_t>(mesh.cells.size());
  // A sparse first pass finds a close cell, with which the second dismisses most others by their bounds.
  for (const std::int32_t stride : {61, 1}) {
    for (std::int32_t index = 0; index < count; index += stride) {
      if (!allowed.empty() && !allowed[index]) continue;
      if (gap_to_bounds(corners_of(mesh, mesh.cells[index]), point) > nearest.distance) continue;
      const double distance = distance_to_cell(mesh, mesh.cells[index], point);
      if (distance < nearest.distance) nearest = {index, distance};
      if (distance == 0) return nearest;
    }
  }
  return nearest;
}

}  // namespace fieldscope

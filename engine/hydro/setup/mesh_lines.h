#pragma once

// The sides of a mesh that a drawn line stands for.

#include <span>
#include <vector>

#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {

/// Whether a point may be meant for a mesh with these bounds, and is not in other coordinates.
inline bool is_near(const Box& bounds, Point point) {
  return length(point - bounds.centre()) <= length(bounds.max - bounds.min);
}

/// The outer sides from the place nearest to the first point to that nearest to the last, by way of the others, and
/// otherwise the shorter way.
std::vector<CellSide> outline_along(const Mesh& mesh, const Neighbours& neighbours, std::span<const Point> line);

/// The sides between two cells whose centroids lie on either side of the line, each as a side of the cell on its right.
std::vector<CellSide> sides_across(const Mesh& mesh, const Neighbours& neighbours, std::span<const Point> line);

}  // namespace fieldscope::hydro

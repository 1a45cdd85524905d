#pragma once

#include <algorithm>
#include <map>
#include <utility>
#include <vector>

#include "engine/base/parallel.h"
#include "engine/hydro/method/model.h"
#include "engine/hydro/method/tiling.h"
#include "engine/hydro/method/water.h"

namespace fieldscope::hydro {

template <class Real>
Vector2<Real> rounded(Point p) {
  return {static_cast<Real>(p.x), static_cast<Real>(p.y)};
}

/// The model's geometry under the tiling's cell numbers.
class Geometry {
 public:
  Geometry(const Model& the_model, const Tiling& the_tiling, double the_datum)
      : model(the_model), tiling(the_tiling), datum(the_datum), centroids(model.bed.size()) {
    parallel_for(centroids.size(), [&](std::size_t i) { centroids[i] = model.mesh->centroid(cell(i)); });
    for (int index = 0; const Boundary& boundary : model.boundaries) {
      for (int place = 0; const CellSide side : boundary.sides)
        owners_[{tiling.renumbered[side.cell], side.side}] = {index, place++, boundary.type};
      ++index;
    }
  }

  const Cell& cell(std::size_t i) const { return model.mesh->cells[tiling.original[i]]; }
  Point corner(std::int32_t i, int k) const { return model.mesh->nodes[cell(i).corner(k)]; }
  /// Outward, and as long as the side.
  Point normal(std::int32_t i, int k) const { return turned_right(corner(i, k + 1) - corner(i, k)); }
  Point unit_normal(std::int32_t i, int k) const { return normal(i, k) * (1 / length(normal(i, k))); }

  double side_height(std::int32_t i, int k) const {
    return (model.mesh->heights[cell(i).corner(k)] + model.mesh->heights[cell(i).corner(k + 1)]) / 2 - datum;
  }

  /// The mean beds of the cells on both sides of a dike are lower than the dike.
  double crest(std::int32_t i, int k, std::int32_t other) const {
    const double lowest = std::min(model.mesh->heights[cell(i).corner(k)], model.mesh->heights[cell(i).corner(k + 1)]);
    const bool ridge = lowest > std::max(model.bed[tiling.original[i]], model.bed[tiling.original[other]]);
    return ridge ? lowest - datum : abyss<double>;
  }

  /// By Gauss's theorem.
  Point bed_slope(std::int32_t i) const {
    Point sum;
    for (int k = 1; k < cell(i).sides(); ++k) sum = sum + normal(i, k) * (side_height(i, k) - side_height(i, 0));
    return sum * (1 / model.mesh->area(cell(i)));
  }

  /// The side by which the neighbour across side k meets the cell.
  int facing_side(std::int32_t i, int k) const {
    int side = 0;
    while (cell(tiling.neighbours[i][k]).corner(side) != cell(i).corner(k + 1)) ++side;
    return side;
  }

  /// From the centroid to that of the neighbour, or of the cell's mirror image in an outer side.
  Point offset(std::int32_t i, int k) const {
    if (const std::int32_t other = tiling.neighbours[i][k]; other != no_cell) return centroids[other] - centroids[i];
    return unit_normal(i, k) * (2 * dot(corner(i, k) - centroids[i], unit_normal(i, k)));
  }

  struct Owner {
    int boundary = -1;
    int place = 0;
    BoundaryType type = BoundaryType::wall;
  };
  Owner owner(std::int32_t i, int k) const {
    const auto found = owners_.find({i, k});
    return found == owners_.end() ? Owner{} : found->second;
  }

  const Model& model;
  const Tiling& tiling;
  double datum;
  std::vector<Point> centroids;

 private:
  std::map<std::pair<std::int32_t, int>, Owner> owners_;
};

}  // namespace fieldscope::hydro

#include "engine/hydro/method/tile.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

#include "engine/base/parallel.h"

namespace fieldscope::hydro {
namespace {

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
    for (std::size_t index = 0; index < model.boundaries.size(); ++index) {
      for (const CellSide side : model.boundaries[index].sides)
        boundaries_[{tiling.renumbered[side.cell], side.side}] = static_cast<int>(index);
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

  double inverse_inradius(std::int32_t i) const {
    double perimeter = 0;
    for (int k = 0; k < cell(i).sides(); ++k) perimeter += length(normal(i, k));
    return perimeter / (2 * model.mesh->area(cell(i)));
  }

  int boundary(std::int32_t i, int k) const {
    const auto found = boundaries_.find({i, k});
    return found == boundaries_.end() ? -1 : found->second;
  }
  BoundaryType type(std::int32_t i, int k) const {
    return boundary(i, k) < 0 ? BoundaryType::wall : model.boundaries[boundary(i, k)].type;
  }

  const Model& model;
  const Tiling& tiling;
  double datum;
  std::vector<Point> centroids;

 private:
  std::map<std::pair<std::int32_t, int>, int> boundaries_;
};

template <class Real, int Sides>
class TileBuilder {
 public:
  TileBuilder(const Geometry& geometry, std::size_t index, Tile<Real, Sides>& tile) : geometry_(geometry), tile_(tile) {
    tile = {};
    extent.first_cell = geometry.tiling.first_cell[index];
    extent.own = geometry.tiling.first_cell[index + 1] - extent.first_cell;
    std::iota(tile.cells.begin(), tile.cells.begin() + extent.own, extent.first_cell);
    extent.predicted = extent.loaded = extent.own;
    extent.predicted = extent.loaded = add_ring(0, extent.own);
    extent.loaded = add_ring(extent.own, extent.predicted);
    for (int slot = 0; slot < extent.predicted; ++slot) describe_cell(slot);
    for (int k = 0; k < Sides; ++k) {
      for (int slot = 0; slot < extent.own; ++slot) describe_side(slot, k);
    }
  }

  Tile<Real, Sides>::Extent extent{};
  std::vector<Ghost<Real>> ghosts;
  std::vector<OuterSide<Real>> outer_sides;

 private:
  static constexpr int no_slot = -1;

  const std::array<std::int32_t, 4>& neighbours(int slot) const {
    return geometry_.tiling.neighbours[tile_.cells[slot]];
  }
  static int face(int slot, int k) { return k * TileCapacity::predicted + slot; }

  /// Each ring is sorted.
  int slot_of(std::int32_t cell) const {
    if (cell >= extent.first_cell && cell < extent.first_cell + extent.own) return cell - extent.first_cell;
    for (const auto& [from, to] :
         {std::pair{extent.own, extent.predicted}, std::pair{extent.predicted, extent.loaded}}) {
      const auto* found = std::lower_bound(tile_.cells.data() + from, tile_.cells.data() + to, cell);
      if (found != tile_.cells.data() + to && *found == cell) return static_cast<int>(found - tile_.cells.data());
    }
    return no_slot;
  }

  /// Gives slots from `to` on to the new neighbours of the slots `from` to `to`, and returns the next free slot.
  int add_ring(int from, int to) {
    std::vector<std::int32_t> ring;
    for (int slot = from; slot < to; ++slot) {
      std::ranges::copy_if(neighbours(slot), std::back_inserter(ring),
                           [&](std::int32_t cell) { return cell != no_cell && slot_of(cell) == no_slot; });
    }
    std::ranges::sort(ring);
    return static_cast<int>(std::unique_copy(ring.begin(), ring.end(), tile_.cells.begin() + to) - tile_.cells.begin());
  }

  void describe_cell(int slot) {
    const std::int32_t cell = tile_.cells[slot];
    const Point centroid = geometry_.centroids[cell];
    std::array<int, 4> slots{};
    for (int k = 0; k < Sides; ++k) {
      const Point corner = geometry_.corner(cell, k) - centroid;
      tile_.corners[k].set(slot, rounded<Real>(corner));
      if (const std::int32_t other = neighbours(slot)[k]; other != no_cell) {
        slots[k] = slot_of(other);
        tile_.neighbours[k].set(slot, rounded<Real>(geometry_.centroids[other] - centroid));
      } else {
        const Point normal = geometry_.unit_normal(cell, k);
        slots[k] = extent.loaded + extent.ghosts++;
        tile_.neighbours[k].set(slot, rounded<Real>(normal * (2 * dot(corner, normal))));
        ghosts.push_back({cell, rounded<Real>(geometry_.type(cell, k) == BoundaryType::wall ? normal : Point{})});
      }
    }
    tile_.neighbour_slots[0][slot] = SlotPair::of(slots[0], slots[1]);
    tile_.neighbour_slots[1][slot] = SlotPair::of(slots[2], slots[3]);
    tile_.bed_slopes.set(slot, rounded<Real>(geometry_.bed_slope(cell)));
    const double manning = geometry_.model.roughness[geometry_.tiling.original[cell]];
    tile_.roughness[slot] = static_cast<Real>(geometry_.model.numerics.gravity * manning * manning);
  }

  void describe_side(int slot, int k) {
    const std::int32_t cell = tile_.cells[slot];
    const std::int32_t other = neighbours(slot)[k];
    if (other != no_cell && other >= extent.first_cell && other <= cell) return;  // that cell lists it
    const auto side_length = static_cast<Real>(length(geometry_.normal(cell, k)));
    const Vector2<Real> normal = rounded<Real>(geometry_.unit_normal(cell, k));
    if (other == no_cell) {
      outer_sides.push_back({cell, face(slot, k), geometry_.boundary(cell, k), geometry_.type(cell, k), normal,
                             side_length, static_cast<Real>(geometry_.side_height(cell, k))});
      extent.has_inflow |= outer_sides.back().type != BoundaryType::wall;
      ++extent.outer_sides;
      return;
    }
    int other_side = 0;
    while (geometry_.cell(other).corner(other_side) != geometry_.cell(cell).corner(k + 1)) ++other_side;
    const int own_face = face(slot, k);
    const int other_face = face(slot_of(other), other_side);
    const int edge = extent.edges++;
    tile_.edges.faces[edge] = cell < other ? SlotPair::of(own_face, other_face) : SlotPair::of(other_face, own_face);
    tile_.edges.normals.set(edge, normal * (cell < other ? 1 : -1));
    tile_.edges.lengths[edge] = side_length;
    tile_.edges.crests[edge] = static_cast<Real>(geometry_.crest(cell, k, other));
  }

  const Geometry& geometry_;
  Tile<Real, Sides>& tile_;
};

/// The mean level of the water, or of the land if there is none, to a whole metre.
double datum_of(const Model& model) {
  const bool dry = std::ranges::max(model.initial.depth) == 0;
  double sum = 0;
  double count = 0;
  for (std::size_t cell = 0; cell < model.bed.size(); ++cell) {
    if (!dry && model.initial.depth[cell] == 0) continue;
    sum += model.bed[cell] + model.initial.depth[cell];
    ++count;
  }
  return std::round(sum / count);
}

}  // namespace

template <class Real, int Sides>
TiledModel<Real, Sides>::TiledModel(const Model& model, const Tiling& tiling)
    : datum(datum_of(model)),
      tiles(new Tile<Real, Sides>[tiling.tiles()]),
      extents(tiling.tiles()),
      bed(model.bed.size()),
      inverse_area(bed.size()),
      inverse_reach(bed.size()) {
  const Geometry geometry(model, tiling, datum);
  std::vector<std::vector<Ghost<Real>>> tile_ghosts(tiling.tiles());
  std::vector<std::vector<OuterSide<Real>>> tile_sides(tiling.tiles());
  parallel_for(
      tiling.tiles(),
      [&](std::size_t index) {
        TileBuilder<Real, Sides> built(geometry, index, tiles[index]);
        extents[index] = built.extent;
        tile_ghosts[index] = std::move(built.ghosts);
        tile_sides[index] = std::move(built.outer_sides);
      },
      16);
  for (std::size_t index = 0; index < tiling.tiles(); ++index) {
    extents[index].first_ghost = static_cast<std::int32_t>(ghosts.size());
    extents[index].first_outer_side = static_cast<std::int32_t>(outer_sides.size());
    ghosts.insert(ghosts.end(), tile_ghosts[index].begin(), tile_ghosts[index].end());
    outer_sides.insert(outer_sides.end(), tile_sides[index].begin(), tile_sides[index].end());
  }

  const auto cells = static_cast<std::int32_t>(bed.size());
  std::vector<double> inverse_inradius(cells);
  parallel_for(cells, [&](std::int32_t cell) { inverse_inradius[cell] = geometry.inverse_inradius(cell); });
  parallel_for(cells, [&](std::int32_t cell) {
    bed[cell] = static_cast<Real>(model.bed[tiling.original[cell]] - datum);
    inverse_area[cell] = static_cast<Real>(1 / model.mesh->area(geometry.cell(cell)));
    double largest = inverse_inradius[cell];
    for (const std::int32_t other : tiling.neighbours[cell])
      largest = std::max(largest, inverse_inradius[other == no_cell ? cell : other]);
    inverse_reach[cell] = static_cast<Real>(largest);
  });
}

template struct TiledModel<double, 3>;
template struct TiledModel<double, 4>;
template struct TiledModel<float, 3>;
template struct TiledModel<float, 4>;

}  // namespace fieldscope::hydro

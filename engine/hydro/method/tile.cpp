#include "engine/hydro/method/tile.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/hydro/method/geometry.h"
#include "engine/hydro/method/step_levels.h"

namespace fieldscope::hydro {
namespace {

template <class Real, int Sides>
class TileBuilder {
 public:
  TileBuilder(const Geometry& geometry, std::size_t index, Tile<Real, Sides>& tile) : geometry_(geometry), tile_(tile) {
    tile = {};
    extent.first_cell = geometry.tiling.first_cell[index];
    extent.own = geometry.tiling.first_cell[index + 1] - extent.first_cell;
    extent.level = static_cast<std::int16_t>(geometry.tiling.levels[extent.first_cell]);
    std::iota(tile.cells.begin(), tile.cells.begin() + extent.own, extent.first_cell);
    extent.predicted = extent.loaded = extent.own;
    extent.predicted = extent.loaded = add_ring(0, extent.own);
    extent.loaded = add_ring(extent.own, extent.predicted);
    for (int slot = 0; slot < extent.predicted; ++slot) describe_cell(slot);
    for (int k = 0; k < Sides; ++k) {
      for (int slot = 0; slot < extent.own; ++slot) describe_side(slot, k);
    }
    for (int slot = 0; slot < extent.own && extent.level < geometry.tiling.top_level(); ++slot) describe_seam(slot);
  }

  Tile<Real, Sides>::Extent extent{};
  std::vector<Ghost<Real>> ghosts;
  std::vector<Seam<Sides>> seams;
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
      tile_.corners[k].set(slot, rounded<Real>(geometry_.corner(cell, k) - centroid));
      tile_.neighbours[k].set(slot, rounded<Real>(geometry_.offset(cell, k)));
      if (const std::int32_t other = neighbours(slot)[k]; other != no_cell) {
        slots[k] = slot_of(other);
      } else {
        const bool wall = geometry_.owner(cell, k).type == BoundaryType::wall;
        slots[k] = extent.loaded + extent.ghosts++;
        ghosts.push_back({cell, rounded<Real>(wall ? geometry_.unit_normal(cell, k) : Point{}),
                          static_cast<Real>(length(geometry_.offset(cell, k)))});
      }
    }
    tile_.neighbour_slots[0][slot] = SlotPair::of(slots[0], slots[1]);
    tile_.neighbour_slots[1][slot] = SlotPair::of(slots[2], slots[3]);
    tile_.bed_slopes.set(slot, rounded<Real>(geometry_.bed_slope(cell)));
    const Model& model = geometry_.model;
    tile_.roughness[slot] = static_cast<Real>(
        drag_coefficient(model.drag_law, model.roughness[geometry_.tiling.original[cell]], model.numerics.gravity));
  }

  void describe_seam(int slot) {
    const Tiling& tiling = geometry_.tiling;
    Seam<Sides> seam{slot};
    bool found = false;
    for (int k = 0; k < Sides; ++k) {
      const std::int32_t other = neighbours(slot)[k];
      const bool slower = other != no_cell && tiling.levels[other] > extent.level;
      seam.partners[k] = slower ? geometry_.facing_side(tile_.cells[slot], k) * std::ssize(tiling.levels) + other
                                : Seam<Sides>::no_partner;
      found |= slower;
    }
    if (!found) return;
    seams.push_back(seam);
    ++extent.seams;
  }

  void describe_side(int slot, int k) {
    const std::int32_t cell = tile_.cells[slot];
    const std::int32_t other = neighbours(slot)[k];
    if (other != no_cell && other >= extent.first_cell && other <= cell) return;  // that cell lists it
    const auto side_length = static_cast<Real>(length(geometry_.normal(cell, k)));
    const Vector2<Real> normal = rounded<Real>(geometry_.unit_normal(cell, k));
    if (other == no_cell) {
      const auto [boundary, place, type] = geometry_.owner(cell, k);
      const bool steady = boundary >= 0 && geometry_.model.boundaries[boundary].forcing.size() < 2;
      outer_sides.push_back({cell, face(slot, k), boundary, place, type, steady, normal, side_length,
                             static_cast<Real>(geometry_.side_height(cell, k))});
      extent.has_inflow |= outer_sides.back().type != BoundaryType::wall;
      ++extent.outer_sides;
      return;
    }
    const int own_face = face(slot, k);
    const int other_face = face(slot_of(other), geometry_.facing_side(cell, k));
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
  std::vector<std::vector<Seam<Sides>>> tile_seams(tiling.tiles());
  std::vector<std::vector<OuterSide<Real>>> tile_sides(tiling.tiles());
  parallel_for(
      tiling.tiles(),
      [&](std::size_t index) {
        TileBuilder<Real, Sides> built(geometry, index, tiles[index]);
        extents[index] = built.extent;
        tile_ghosts[index] = std::move(built.ghosts);
        tile_seams[index] = std::move(built.seams);
        tile_sides[index] = std::move(built.outer_sides);
      },
      16);
  const auto append = [](auto& all, const auto& more) {
    all.insert(all.end(), more.begin(), more.end());
    return static_cast<std::int32_t>(all.size() - more.size());
  };
  for (std::size_t index = 0; index < tiling.tiles(); ++index) {
    extents[index].first_ghost = append(ghosts, tile_ghosts[index]);
    extents[index].first_seam = append(seams, tile_seams[index]);
    extents[index].first_outer_side = append(outer_sides, tile_sides[index]);
  }

  const std::vector reaches = inverse_reaches(*model.mesh, *model.neighbours);
  parallel_for(bed.size(), [&](std::size_t cell) {
    bed[cell] = static_cast<Real>(model.bed[tiling.original[cell]] - datum);
    inverse_area[cell] = static_cast<Real>(1 / model.mesh->area(geometry.cell(cell)));
    inverse_reach[cell] =
        static_cast<Real>(std::ldexp(reaches[tiling.original[cell]], tiling.levels[cell] - tiling.top_level()));
  });
}

template struct TiledModel<double, 3>;
template struct TiledModel<double, 4>;
template struct TiledModel<float, 3>;
template struct TiledModel<float, 4>;

}  // namespace fieldscope::hydro

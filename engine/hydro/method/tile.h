#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "engine/compute/executor.h"
#include "engine/hydro/method/model.h"
#include "engine/hydro/method/predictor.h"
#include "engine/hydro/method/tiling.h"

namespace fieldscope::hydro {

/// Vectors stored as all x, then all y, which is how both GPU threads and CPU lanes read fastest.
template <class Real, int Size>
struct VectorArray {
  std::array<Real, Size> x;
  std::array<Real, Size> y;

  FS_HOST_DEVICE Vector2<Real> operator[](int i) const { return {x[i], y[i]}; }
  FS_HOST_DEVICE void set(int i, Vector2<Real> v) {
    x[i] = v.x;
    y[i] = v.y;
  }
};

/// Two slot numbers in one word.
struct SlotPair {
  std::int32_t bits;

  static constexpr SlotPair of(int first, int second) { return {first | (second << 16)}; }
  FS_HOST_DEVICE int operator[](int which) const { return which == 0 ? bits & 0xffff : bits >> 16; }
};

/// A run of cells with all that a step needs to know about it and the two rings of cells around it.
///
/// Within a tile a cell is known by its slot: first the tile's own cells, then the first ring, the second, and the
/// ghosts. Side k of the cell in slot i is face `k * TileCapacity::predicted + i`.
template <class Real, int Sides>
struct alignas(128) Tile {
  static constexpr int capacity = TileCapacity::predicted;
  static constexpr int edge_capacity = TileCapacity::edges(Sides);

  struct Extent {
    std::int32_t first_cell;
    std::int32_t own;
    std::int32_t predicted;
    std::int32_t loaded;
    std::int32_t edges;
    std::int32_t first_ghost;
    std::int32_t ghosts;
    std::int32_t first_outer_side;
    std::int32_t outer_sides;
    std::int32_t first_seam;
    std::int32_t seams;
    std::int16_t level;
    bool has_inflow;  ///< some outer side is no wall
  };

  std::array<std::int32_t, TileCapacity::loaded> cells;

  std::array<std::array<SlotPair, capacity>, 2> neighbour_slots;
  std::array<VectorArray<Real, capacity>, Sides> corners;
  std::array<VectorArray<Real, capacity>, Sides> neighbours;
  VectorArray<Real, capacity> bed_slopes;
  std::array<Real, capacity> roughness;

  struct Edges {
    std::array<SlotPair, edge_capacity> faces;  ///< the lower cell number is on the left, in every tile
    VectorArray<Real, edge_capacity> normals;
    std::array<Real, edge_capacity> lengths;
    std::array<Real, edge_capacity> crests;
  } edges;

  FS_HOST_DEVICE Edge<Real> edge(int i) const { return {edges.normals[i], edges.lengths[i], edges.crests[i]}; }
  FS_HOST_DEVICE int neighbour_slot(int slot, int k) const { return neighbour_slots[k / 2][slot][k % 2]; }

  FS_HOST_DEVICE CellShape<Real, Sides> shape(int slot) const {
    CellShape<Real, Sides> found{.bed_slope = bed_slopes[slot], .roughness = roughness[slot]};
    unrolled<Sides>([&](int k) {
      found.corners[k] = corners[k][slot];
      found.neighbours[k] = neighbours[k][slot];
    });
    return found;
  }
};

/// Stands beyond an outer side in the gradients: a copy of the cell, mirrored if the side is a wall.
template <class Real>
struct Ghost {
  std::int32_t cell;
  Vector2<Real> wall_normal;
  Real distance;  ///< from the cell
};

/// A cell beside some that take steps twice as long.
template <int Sides>
struct Seam {
  static constexpr Index no_partner = -1;

  std::int32_t slot;
  std::array<Index, Sides> partners;  ///< for each side, the slower cell's same side in `Coast::passed`
};

template <class Real>
struct OuterSide {
  std::int32_t cell;
  std::int32_t face;
  std::int32_t boundary;  ///< into `Model::boundaries`, or -1
  std::int32_t place;     ///< among that boundary's sides
  BoundaryType type;
  bool follows_barometer;  ///< a level that is given over time holds the air's effect already
  Vector2<Real> normal;
  Real length;
  Real bed;  ///< at its middle
};

/// A model as the kernels read it, in the order of its tiling. Heights count from `datum`.
template <class Real, int Sides>
struct TiledModel {
  TiledModel(const Model& model, const Tiling& tiling);

  double datum;                                ///< near the water's level, where single precision is finest
  std::unique_ptr<Tile<Real, Sides>[]> tiles;  // NOLINT(modernize-avoid-c-arrays): a vector would clear it on one core
  std::vector<typename Tile<Real, Sides>::Extent> extents;
  std::vector<Ghost<Real>> ghosts;
  std::vector<Seam<Sides>> seams;
  std::vector<OuterSide<Real>> outer_sides;
  std::vector<Real> bed;
  std::vector<Real> inverse_area;
  std::vector<Real> inverse_reach;  ///< as `inverse_reaches` has it, times the cell's share of the clock's step
};

}  // namespace fieldscope::hydro

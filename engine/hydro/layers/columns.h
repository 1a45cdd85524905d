#pragma once

#include <array>

#include "engine/compute/team.h"
#include "engine/hydro/method/device_flow.h"

namespace fieldscope::hydro {

/// Planes of one value for each cell, such as layers.
template <class T>
struct Planes {
  T* data;
  Index stride;

  FS_HOST_DEVICE T* operator[](int plane) const { return data + plane * stride; }
  FS_HOST_DEVICE Planes from(int plane) const { return {(*this)[plane], stride}; }
  FS_HOST_DEVICE auto vector(int plane, Index cell) const {
    return Vector2<std::remove_const_t<T>>{(*this)[2 * plane][cell], (*this)[2 * plane + 1][cell]};
  }
};

/// Where a layer lies, in shares of the depth from the bed up.
template <class Real>
struct Sigma {
  Real bottom;
  Real middle;
  Real thickness;
  Real gap;  ///< down to the middle of the layer below, or to the bed
  Real inverse_gap;
};

/// The sides of the cells, a plane or two for each. Beyond an outer side, the neighbour is the cell itself.
template <class Real>
struct SideGeometry {
  Planes<const std::int32_t> neighbours;
  Planes<const std::int32_t> facing;  ///< the neighbour's same side among a layer's faces, or the face outside
  Planes<const Real> offsets;         ///< to the neighbours' centroids
  Planes<const Real> weights;         ///< of the gradient
  Planes<const Real> midpoints;
  Planes<const Real> normals;  ///< as long as the sides
  Planes<const Real> crests;   ///< beyond reach where the layers may not trade water, as at a wall
};

/// Where the kernels find the layers. The fields that are carried are u, v and then the tracers.
template <class Real>
struct Columns {
  static constexpr int first_tracer = 2;

  DeviceFlow<Real> flow;
  int layers;
  int fields;
  const Sigma<Real>* sigma;  ///< for each layer, and for the surface
  SideGeometry<Real> sides;
  const Real* roughness;
  Real thin_depth;  ///< shallower water moves as one

  Planes<Real> values;     ///< all layers of one field, then of the next
  Planes<Real> moved;      ///< likewise, after the transport along the layers
  Planes<Real> faces;      ///< likewise. A plane has each side of each cell, and then what lies beyond each outer side.
  Planes<Real> fluxes;     ///< m³ that leave by each side of a layer, then of the next
  Planes<Real> volumes;    ///< of the layers, after those fluxes
  Planes<Real> rises;      ///< m³ that must then rise through the bottom of each layer, and none through the surface
  Planes<Real> buoyancy;   ///< m/s², against the reference density
  Planes<Real> viscosity;  ///< at the bottom of each layer, and at the surface
  Planes<Real> diffusivity;  ///< likewise
  Planes<Real> work;         ///< twice as many planes as layers

  Real* active;                ///< 1 where there is water, or some has passed
  Real* room;                  ///< m³ of the water at the start that the depth-averaged flow has left in the cell
  Real* horizontal_viscosity;  ///< m²/s
  Real* wave_speed;            ///< of internal waves
  Planes<Real> exchanges;      ///< m³ by side: for viscosity, for diffusion, and to damp internal waves
  Planes<Real> acceleration;   ///< of the depth-averaged flow in the next round, x and y
  Planes<Real> bed_excess;     ///< the part of that by which the bed brakes otherwise than its law says

  FS_HOST_DEVICE Planes<Real> field(Planes<Real> all, int index) const { return all.from(index * layers); }
  FS_HOST_DEVICE Vector2<Real> velocity(Planes<Real> all, int layer, Index cell) const {
    return {all[layer][cell], all[layers + layer][cell]};
  }
};

/// One tile of columns in one step of the layers. Kernels go through the layers, and within each over the lanes.
template <class Real>
struct ColumnBlock {
  static constexpr int width = 96;  // too odd for the executor to halve its team, which would crowd the cache
  using Lanes = std::array<Real, width>;

  std::int32_t first;
  int count;
  Real dt;
  const Real* depth_before;
  StateArrays<Real> now;

  FS_HOST_DEVICE ColumnBlock(const DeviceFlow<Real>& flow, Index tile)
      : first(static_cast<std::int32_t>(tile * width)),
        count(static_cast<int>(smaller<Index>(width, flow.cells - first))),
        dt(static_cast<Real>(flow.clock->time - flow.clock->previous_time)),
        depth_before(flow.coast.earlier),
        now(flow.state(flow.clock->step)) {}

  /// Calls `body(lane, cell)`. A lane is always the same thread's, so its own values need no `sync`.
  template <class Body>
  FS_HOST_DEVICE void for_each(const Body& body) const {
    Team::for_each(count, [&](int lane) { body(lane, Index{first} + lane); });
  }

  /// Calls `body(lane, cell, each_layer)`, where `each_layer(work)` calls `work(layer)`. On CUDA that goes through all
  /// layers, so what `body` has read before stays in registers. The CPU calls `body` anew for each layer.
  template <class Body>
  FS_HOST_DEVICE void for_each_prism(int layers, const Body& body) const {
#ifdef __CUDA_ARCH__
    for_each([&](int lane, Index cell) {
      body(lane, cell, [&](const auto& work) {
#pragma unroll 1
        for (int layer = 0; layer < layers; ++layer) work(layer);
      });
    });
#else
    for (int layer = 0; layer < layers; ++layer)
      for_each([&](int lane, Index cell) { body(lane, cell, [&](const auto& work) { work(layer); }); });
#endif
  }
};

/// Runs `Stage::operator()(columns, block, scratch)` on the tiles that are not all dry.
template <class Real, class Stage>
struct ColumnKernel {
  static constexpr int threads = ColumnBlock<Real>::width;
  static constexpr int teams_per_multiprocessor = 5;
  using Scratch = Stage::Scratch;

  Columns<Real> columns;
  Stage stage;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& scratch) const {
    const ColumnBlock<Real> block(columns.flow, tile);
    const Real* active = columns.active + block.first;
    if (Team::any(block.count, [&](int lane) { return active[lane] > 0; })) stage(columns, block, scratch);
  }
};

}  // namespace fieldscope::hydro

#pragma once

#include "engine/hydro/layers/columns.h"
#include "engine/hydro/method/turbulence.h"

namespace fieldscope::hydro {

/// Among a layer's faces, the one opposite a side. Velocities are the same on both sides of the mesh's edge.
template <class Real>
FS_HOST_DEVICE std::int32_t opposite_face(const Columns<Real>& columns, int k, Index cell, std::int32_t faces_known) {
  const std::int32_t facing = columns.sides.facing[k][cell];
  const auto own = static_cast<std::int32_t>(k * columns.flow.cells + cell);
  return facing < faces_known ? facing : own;
}

/// Each layer takes its share of what the depth-averaged flow sent through a side, and adds what its own velocity
/// carries beyond the mean. The second parts sum to nothing, and are held to the water that the first have left.
template <class Real, int Sides>
struct LayerFluxes {
  using Lanes = ColumnBlock<Real>::Lanes;
  struct Scratch {
    std::array<Lanes, Sides> mean;    ///< of the velocity across the side, times its length
    std::array<Lanes, Sides> lowest;  ///< of the same, and then the factor that makes it a volume
    std::array<Lanes, Sides> highest;
  };

  Real horizontal_diffusivity;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    block.for_each([&](int lane, Index cell) {
      unrolled<Sides>([&](int k) {
        scratch.mean[k][lane] = 0;
        scratch.lowest[k][lane] = -abyss<Real>;
        scratch.highest[k][lane] = abyss<Real>;
      });
      columns.rises[0][cell] = 0;
    });
    for (int layer = 0; layer < columns.layers; ++layer) find_crossings(columns, block, layer, scratch);
    block.for_each([&](int lane, Index cell) {
      unrolled<Sides>([&](int k) { size_side(columns, block, k, lane, cell, scratch); });
    });
    for (int layer = 0; layer < columns.layers; ++layer) match_fluxes(columns, block, layer, scratch);
  }

  FS_HOST_DEVICE static void find_crossings(const Columns<Real>& columns, const ColumnBlock<Real>& block, int layer,
                                            Scratch& scratch) {
    const Real share = columns.sigma[layer].thickness;
    const Index cells = columns.flow.cells;
    const Real* u = columns.faces[layer];
    const Real* v = columns.faces[columns.layers + layer];
    block.for_each([&](int lane, Index cell) {
      unrolled<Sides>([&](int k) {
        const std::int32_t other = opposite_face(columns, k, cell, static_cast<std::int32_t>(Sides * cells));
        const Vector2<Real> sum{u[k * cells + cell] + u[other], v[k * cells + cell] + v[other]};
        const Real crossing = dot(sum, columns.sides.normals.vector(k, cell)) / 2;
        columns.fluxes[layer * Sides + k][cell] = crossing;
        scratch.mean[k][lane] += share * crossing;
        scratch.lowest[k][lane] = smaller(scratch.lowest[k][lane], crossing);
        scratch.highest[k][lane] = larger(scratch.highest[k][lane], crossing);
      });
    });
  }

  /// Both cells of a side find the same bits here.
  FS_HOST_DEVICE void size_side(const Columns<Real>& columns, const ColumnBlock<Real>& block, int k, int lane,
                                Index cell, Scratch& scratch) const {
    const std::int32_t other = columns.sides.neighbours[k][cell];
    const Real here = smaller(block.depth_before[cell], block.now.depth[cell]);
    const Real there = smaller(block.depth_before[other], block.now.depth[other]);
    const Real over_crest =
        smaller(columns.flow.bed[cell] + here, columns.flow.bed[other] + there) - columns.sides.crests[k][cell];
    const Real depth = larger(smaller(smaller((here + there) / 2, 2 * smaller(here, there)), over_crest), Real(0));
    const Real swept = smaller(here, there) > columns.thin_depth ? depth * block.dt : 0;
    const Real room = smaller(columns.room[cell], columns.room[other]) * (Real(1) / Sides);

    const Real mean = scratch.mean[k][lane];
    const Real spread = larger(scratch.highest[k][lane] - mean, mean - scratch.lowest[k][lane]);
    scratch.lowest[k][lane] = smaller(swept, Real(0.75) * room * reciprocal(spread + tiny<Real>));

    const Vector2<Real> normal = columns.sides.normals.vector(k, cell);
    const Real conductance = swept * side_conductance(normal, columns.sides.offsets.vector(k, cell));
    const Real viscosity = (columns.horizontal_viscosity[cell] + columns.horizontal_viscosity[other]) / 2;
    const Real wave_speed = larger(columns.wave_speed[cell], columns.wave_speed[other]);
    columns.exchanges[k][cell] = smaller(viscosity * conductance, room / 4);
    columns.exchanges[Sides + k][cell] = smaller(horizontal_diffusivity * conductance, room / 4);
    columns.exchanges[2 * Sides + k][cell] = smaller(wave_speed / 2 * swept * magnitude(normal), room / 2);
  }

  FS_HOST_DEVICE static void match_fluxes(const Columns<Real>& columns, const ColumnBlock<Real>& block, int layer,
                                          const Scratch& scratch) {
    const Real share = columns.sigma[layer].thickness;
    const Real below_surface = layer + 1 < columns.layers ? 1 : 0;
    const Planes<Real> passed{columns.flow.coast.passed, columns.flow.cells};
    block.for_each([&](int lane, Index cell) {
      Real outflow = 0;
      Real own_outflow = 0;
      unrolled<Sides>([&](int k) {
        Real& flux = columns.fluxes[layer * Sides + k][cell];
        const Real own = share * scratch.lowest[k][lane] * (flux - scratch.mean[k][lane]);
        flux = share * passed[k][cell] + own;
        outflow += flux;
        own_outflow += own;
      });
      const Real before = share * block.depth_before[cell] * reciprocal(columns.flow.inverse_area[cell]);
      columns.volumes[layer][cell] = larger(before - outflow, Real(0));
      columns.rises[layer + 1][cell] = (columns.rises[layer][cell] - own_outflow) * below_surface;
    });
  }
};

/// Moves the fields along the layers. Each change is a sum of differences, so a uniform field keeps every bit.
///
/// Of the momentum, the depth-averaged flow has already carried the mean. It is given the rest in its next round.
template <class Real, int Sides, bool Tracers>
struct CarryFields {
  using Scratch = ColumnBlock<Real>::Lanes;
  static constexpr int first_tracer = Columns<Real>::first_tracer;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                 Scratch& dispersed) const {
    for (int field = Tracers ? first_tracer : 0; field < (Tracers ? columns.fields : first_tracer); ++field) {
      block.for_each([&](int lane, Index /*cell*/) { dispersed[lane] = 0; });
      for (int layer = 0; layer < columns.layers; ++layer) carry(columns, block, field, layer, dispersed);
      if constexpr (!Tracers) {
        block.for_each([&](int lane, Index cell) {
          const Real depth = larger(block.now.depth[cell], columns.thin_depth);
          columns.acceleration[field][cell] =
              -dispersed[lane] * columns.flow.inverse_area[cell] * reciprocal(depth * block.dt);
        });
      }
    }
  }

  FS_HOST_DEVICE static void carry(const Columns<Real>& columns, const ColumnBlock<Real>& block, int field, int layer,
                                   Scratch& dispersed) {
    const Index cells = columns.flow.cells;
    const Real* values = columns.field(columns.values, field)[layer];
    const Real* faces = columns.field(columns.faces, field)[layer];
    Real* moved = columns.field(columns.moved, field)[layer];
    const Real share = columns.sigma[layer].thickness;
    const auto faces_known = static_cast<std::int32_t>(Tracers ? columns.faces.stride : Sides * cells);
    block.for_each([&](int lane, Index cell) {
      const Real own = values[cell];
      Real gain = 0;
      Real received = tiny<Real>;
      unrolled<Sides>([&](int k) {
        const Real flux = columns.fluxes[layer * Sides + k][cell];
        const Real inside = faces[k * cells + cell];
        const Real outside = faces[opposite_face(columns, k, cell, faces_known)];
        const Real carried = (flux > 0 ? inside : outside) - own;
        const Real exchange = share * columns.exchanges[(Tracers ? Sides : 0) + k][cell];
        gain += exchange * (values[columns.sides.neighbours[k][cell]] - own) - flux * carried;
        received += exchange + larger(-flux, Real(0));
        if constexpr (!Tracers) {
          const Real damping = share * columns.exchanges[2 * Sides + k][cell];
          gain += damping * (outside - inside);
          received += damping;
          dispersed[lane] += (flux - share * columns.flow.coast.passed[k * cells + cell]) * (carried + own);
        }
      });
      moved[cell] = own + gain * reciprocal(larger(columns.volumes[layer][cell], received));
    });
  }
};

}  // namespace fieldscope::hydro

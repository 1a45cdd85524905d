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
    Lanes rise;
  };

  Real horizontal_diffusivity;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    block.for_each([&](int lane, Index cell) {
      unrolled<Sides>([&](int k) {
        scratch.mean[k][lane] = 0;
        scratch.lowest[k][lane] = -abyss<Real>;
        scratch.highest[k][lane] = abyss<Real>;
      });
      columns.rises[0][cell] = scratch.rise[lane] = 0;
    });
    find_crossings(columns, block, scratch);
    block.for_each([&](int lane, Index cell) {
      unrolled<Sides>([&](int k) { size_side(columns, block, k, lane, cell, scratch); });
    });
    match_fluxes(columns, block, scratch);
  }

  FS_HOST_DEVICE static void find_crossings(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                            Scratch& scratch) {
    const Index cells = columns.flow.cells;
    block.for_each_prism(columns.layers, [&](int lane, Index cell, const auto& each_layer) {
      std::array<std::int32_t, Sides> others;
      std::array<Vector2<Real>, Sides> normals;
      unrolled<Sides>([&](int k) {
        others[k] = opposite_face(columns, k, cell, static_cast<std::int32_t>(Sides * cells));
        normals[k] = columns.sides.normals.vector(k, cell);
      });
      each_layer([&](int layer) {
        const Real share = columns.sigma[layer].thickness;
        std::array<Real, Sides> crossings;
        unrolled<Sides>([&](int k) {
          const Vector2<Real> sum = columns.velocity(columns.faces, layer, k * cells + cell) +
                                    columns.velocity(columns.faces, layer, others[k]);
          crossings[k] = dot(sum, normals[k]) / 2;
        });
        unrolled<Sides>([&](int k) {
          columns.fluxes[layer * Sides + k][cell] = crossings[k];
          scratch.mean[k][lane] += share * crossings[k];
          scratch.lowest[k][lane] = smaller(scratch.lowest[k][lane], crossings[k]);
          scratch.highest[k][lane] = larger(scratch.highest[k][lane], crossings[k]);
        });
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

  FS_HOST_DEVICE static void match_fluxes(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                          Scratch& scratch) {
    block.for_each_prism(columns.layers, [&](int lane, Index cell, const auto& each_layer) {
      const Real before = block.depth_before[cell] * reciprocal(columns.flow.inverse_area[cell]);
      std::array<Real, Sides> passed;
      unrolled<Sides>([&](int k) { passed[k] = columns.flow.coast.passed[k * columns.flow.cells + cell]; });
      each_layer([&](int layer) {
        const Real share = columns.sigma[layer].thickness;
        const Planes<Real> fluxes = columns.fluxes.from(layer * Sides);
        std::array<Real, Sides> own;
        unrolled<Sides>(
            [&](int k) { own[k] = share * scratch.lowest[k][lane] * (fluxes[k][cell] - scratch.mean[k][lane]); });
        Real outflow = 0;
        Real own_outflow = 0;
        unrolled<Sides>([&](int k) {
          outflow += fluxes[k][cell] = share * passed[k] + own[k];
          own_outflow += own[k];
        });
        columns.volumes[layer][cell] = larger(share * before - outflow, Real(0));
        scratch.rise[lane] -= own_outflow;
        columns.rises[layer + 1][cell] = scratch.rise[lane] * Real(layer + 1 < columns.layers);
      });
    });
  }
};

/// Moves the fields along the layers. Each change is a sum of differences, so a uniform field keeps every bit.
///
/// Of the momentum, the depth-averaged flow has already carried the mean. It is given the rest in its next round.
template <class Real, int Sides, bool Tracers>
struct CarryFields {
  using Scratch = std::array<typename ColumnBlock<Real>::Lanes, 2>;
  static constexpr int first_tracer = Columns<Real>::first_tracer;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                 Scratch& dispersed) const {
    if constexpr (Tracers) {
      for (int field = first_tracer; field < columns.fields; ++field) carry<1>(columns, block, field, dispersed);
    } else {
      block.for_each([&](int lane, Index /*cell*/) { dispersed[0][lane] = dispersed[1][lane] = 0; });
      carry<2>(columns, block, 0, dispersed);
      block.for_each([&](int lane, Index cell) {
        const Real depth = larger(block.now.depth[cell], columns.thin_depth);
        const Real scale = -columns.flow.inverse_area[cell] * reciprocal(depth * block.dt);
        unrolled<2>([&](int n) { columns.acceleration[n][cell] = dispersed[n][lane] * scale; });
      });
    }
  }

  template <int Fields>
  FS_HOST_DEVICE static void carry(const Columns<Real>& columns, const ColumnBlock<Real>& block, int first_field,
                                   Scratch& dispersed) {
    const Index cells = columns.flow.cells;
    const auto faces_known = static_cast<std::int32_t>(Tracers ? columns.faces.stride : Sides * cells);
    block.for_each_prism(columns.layers, [&]([[maybe_unused]] int lane, Index cell, const auto& each_layer) {
      std::array<std::int32_t, Sides> others;
      std::array<std::int32_t, Sides> opposites;
      std::array<Real, Sides> exchanges;
      std::array<Real, Sides> dampings;
      std::array<Real, Sides> passed;
      unrolled<Sides>([&](int k) {
        others[k] = columns.sides.neighbours[k][cell];
        opposites[k] = opposite_face(columns, k, cell, faces_known);
        exchanges[k] = columns.exchanges[(Tracers ? Sides : 0) + k][cell];
        dampings[k] = Tracers ? 0 : columns.exchanges[2 * Sides + k][cell];
        passed[k] = columns.flow.coast.passed[k * cells + cell];
      });

      each_layer([&](int layer) {
        const Real share = columns.sigma[layer].thickness;
        const Planes<Real> fluxes = columns.fluxes.from(layer * Sides);
        Real received = tiny<Real>;
        unrolled<Sides>(
            [&](int k) { received += share * (exchanges[k] + dampings[k]) + larger(-fluxes[k][cell], Real(0)); });
        const Real inverse_volume = reciprocal(larger(columns.volumes[layer][cell], received));
        std::array<Real, Fields> moved;
        unrolled<Fields>([&](int n) {
          const Real* values = columns.field(columns.values, first_field + n)[layer];
          const Real* faces = columns.field(columns.faces, first_field + n)[layer];
          const Real own = values[cell];
          Real gain = 0;
          [[maybe_unused]] Real spread = 0;
          unrolled<Sides>([&](int k) {
            const Real flux = fluxes[k][cell];
            const Real inside = faces[k * cells + cell];
            const Real outside = faces[opposites[k]];
            const Real carried = (flux > 0 ? inside : outside) - own;
            gain += share * exchanges[k] * (values[others[k]] - own) - flux * carried;
            if constexpr (!Tracers) {
              gain += share * dampings[k] * (outside - inside);
              spread += (flux - share * passed[k]) * (carried + own);
            }
          });
          if constexpr (!Tracers) dispersed[n][lane] += spread;
          moved[n] = own + gain * inverse_volume;
        });
        unrolled<Fields>([&](int n) { columns.field(columns.moved, first_field + n)[layer][cell] = moved[n]; });
      });
    });
  }
};

}  // namespace fieldscope::hydro

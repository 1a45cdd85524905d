#pragma once

#include "engine/hydro/layers/columns.h"
#include "engine/hydro/method/reconstruction.h"
#include "engine/hydro/method/turbulence.h"

namespace fieldscope::hydro {

template <int Sides, class Real>
FS_HOST_DEVICE Gradients<Real, Sides> gradients_at(const SideGeometry<Real>& sides, Index cell) {
  return Gradients<Real, Sides>::stored([&](int k) { return sides.offsets.vector(k, cell); },
                                        [&](int k) { return sides.weights.vector(k, cell); });
}

/// Finds what the depth-averaged flow of the last round leaves to the layers.
template <class Real, int Sides>
struct SurveyColumn {
  Columns<Real> columns;

  FS_HOST_DEVICE void operator()(Index cell) const {
    const DeviceFlow<Real>& flow = columns.flow;
    const StateArrays<Real> state = flow.state(flow.clock->step);
    const Real area = reciprocal(flow.inverse_area[cell]);
    const Water<Real> own = water_of(state[cell], Real(0));
    Real outflow = 0;
    bool active = own.depth > flow.constants.dry_depth;
    std::array<Real, Sides> u;
    std::array<Real, Sides> v;
    unrolled<Sides>([&](int k) {
      const Real passed = flow.coast.passed[k * flow.cells + cell];
      outflow += larger(passed, Real(0));
      active |= passed != 0;
      const Vector2<Real> shear = water_of(state[columns.sides.neighbours[k][cell]], Real(0)).velocity - own.velocity;
      u[k] = shear.x;
      v[k] = shear.y;
    });
    const Gradients gradient = gradients_at<Sides>(columns.sides, cell);
    columns.active[cell] = active ? 1 : 0;
    columns.room[cell] = larger(flow.coast.earlier[cell] * area - outflow, Real(0));
    columns.horizontal_viscosity[cell] =
        flow.constants.viscosity + smagorinsky_viscosity(area, strain_of(gradient.unlimited(u), gradient.unlimited(v)),
                                                         flow.constants.smagorinsky);
  }
};

/// MUSCL-Hancock along a layer: the value at each side, half a step upstream, by Van Albada's slope.
///
/// Velocities come first, since the fluxes need them. For tracers the fluxes are known, and the faces are then held to
/// what leaves the rest of the cell within the range of its neighbours.
template <class Real, int Sides, bool Tracers>
struct PredictFaces {
  struct Scratch {};
  static constexpr int first_tracer = Columns<Real>::first_tracer;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                 Scratch& /*scratch*/) const {
    if constexpr (Tracers) {
      for (int field = first_tracer; field < columns.fields; ++field) predict<1>(columns, block, field);
    } else {
      predict<2>(columns, block, 0);
    }
  }

  template <int Fields>
  FS_HOST_DEVICE static void predict(const Columns<Real>& columns, const ColumnBlock<Real>& block, int first_field) {
    block.for_each_prism(columns.layers, [&](int /*lane*/, Index cell, const auto& each_layer) {
      const Real depth = block.depth_before[cell];
      const Real volume = depth * reciprocal(columns.flow.inverse_area[cell]);
      const Real spare = 2 * columns.room[cell] * reciprocal(volume + tiny<Real>);
      const Gradients gradient = gradients_at<Sides>(columns.sides, cell);
      std::array<std::int32_t, Sides> others;  // where the water is thin, the cell itself
      std::array<Vector2<Real>, Sides> midpoints;
      Real unmixed = volume;
      unrolled<Sides>([&](int k) {
        const std::int32_t other = columns.sides.neighbours[k][cell];
        others[k] =
            smaller(block.depth_before[other], depth) > columns.thin_depth ? other : static_cast<std::int32_t>(cell);
        midpoints[k] = columns.sides.midpoints.vector(k, cell);
        unmixed -= columns.exchanges[Sides + k][cell];
      });

      each_layer([&](int layer) {
        const Vector2<Real> velocity = columns.velocity(columns.values, layer, cell);
        std::array<Real, Fields * Sides> faces;
        unrolled<Fields>([&](int n) {
          const Real* values = columns.field(columns.values, first_field + n)[layer];
          const Real own = values[cell];
          std::array<Real, Sides> differences;
          Real rise = 0;
          Real fall = 0;
          unrolled<Sides>([&](int k) {
            differences[k] = values[others[k]] - own;
            rise = larger(rise, differences[k]);
            fall = smaller(fall, differences[k]);
          });
          const Vector2<Real> slope = gradient(differences);
          const Real drift = dot(slope, velocity) * (block.dt / 2);
          std::array<Real, Sides> excess;
          unrolled<Sides>([&](int k) { excess[k] = larger(smaller(dot(slope, midpoints[k]) - drift, rise), fall); });

          Real allowed = spare;
          if constexpr (Tracers) {
            Real kept = columns.sigma[layer].thickness * unmixed;
            Real exported = 0;
            unrolled<Sides>([&](int k) {
              const Real outflow = larger(columns.fluxes[layer * Sides + k][cell], Real(0));
              kept -= outflow;
              exported += outflow * excess[k];
            });
            allowed =
                larger(kept, Real(0)) * (exported > 0 ? -fall : rise) * reciprocal(std::abs(exported) + tiny<Real>);
          }
          unrolled<Sides>([&](int k) { faces[n * Sides + k] = own + smaller(allowed, Real(1)) * excess[k]; });
        });
        unrolled<Fields * Sides>([&](int i) {
          columns.field(columns.faces, first_field + i / Sides)[layer][i % Sides * columns.flow.cells + cell] =
              faces[i];
        });
      });
    });
  }
};

}  // namespace fieldscope::hydro

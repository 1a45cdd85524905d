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
    for (int layer = 0; layer < columns.layers; ++layer) {
      for (int field = Tracers ? first_tracer : 0; field < (Tracers ? columns.fields : first_tracer); ++field)
        predict(columns, block, field, layer);
    }
  }

  FS_HOST_DEVICE static void predict(const Columns<Real>& columns, const ColumnBlock<Real>& block, int field,
                                     int layer) {
    const Real* values = columns.field(columns.values, field)[layer];
    const Planes<Real> faces{columns.field(columns.faces, field)[layer], columns.flow.cells};
    const Real share = columns.sigma[layer].thickness;
    block.for_each([&](int /*lane*/, Index cell) {
      const Real own = values[cell];
      const Real depth = block.depth_before[cell];
      std::array<Real, Sides> differences;
      Real rise = 0;
      Real fall = 0;
      unrolled<Sides>([&](int k) {
        const std::int32_t other = columns.sides.neighbours[k][cell];
        const Real difference = values[other] - own;
        differences[k] = smaller(block.depth_before[other], depth) > columns.thin_depth ? difference : 0;
        rise = larger(rise, differences[k]);
        fall = smaller(fall, differences[k]);
      });
      const Vector2<Real> slope = gradients_at<Sides>(columns.sides, cell)(differences);
      const Real drift = dot(slope, columns.velocity(columns.values, layer, cell)) * (block.dt / 2);
      std::array<Real, Sides> excess;
      unrolled<Sides>([&](int k) {
        excess[k] = larger(smaller(dot(slope, columns.sides.midpoints.vector(k, cell)) - drift, rise), fall);
      });

      const Real volume = depth * reciprocal(columns.flow.inverse_area[cell]);
      Real allowed = 2 * columns.room[cell] * reciprocal(volume + tiny<Real>);
      if constexpr (Tracers) {
        Real kept = share * volume;
        Real exported = 0;
        unrolled<Sides>([&](int k) {
          const Real outflow = larger(columns.fluxes[layer * Sides + k][cell], Real(0));
          kept -= outflow + share * columns.exchanges[Sides + k][cell];
          exported += outflow * excess[k];
        });
        allowed = larger(kept, Real(0)) * (exported > 0 ? -fall : rise) * reciprocal(std::abs(exported) + tiny<Real>);
      }
      unrolled<Sides>([&](int k) { faces[k][cell] = own + smaller(allowed, Real(1)) * excess[k]; });
    });
  }
};

}  // namespace fieldscope::hydro

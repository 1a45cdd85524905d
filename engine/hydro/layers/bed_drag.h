#pragma once

#include "engine/hydro/layers/columns.h"
#include "engine/hydro/method/friction.h"

namespace fieldscope::hydro {

template <class Real>
inline constexpr Real von_karman = 0.4;

/// The bed's stress from the lowest layer's velocity, such that a uniform flow is braked as it is in two dimensions.
template <class Real>
struct BedDrag {
  /// In a logarithmic profile, the mean velocity less that of the lowest layer, over the friction velocity.
  Real deficit;

  struct Rates {
    Real of_mean;    ///< the stress over the mean velocity, in m/s, as the law has it
    Real of_lowest;  ///< the stress over the lowest layer's velocity
  };

  FS_HOST_DEVICE Rates operator()(const Columns<Real>& columns, Index cell, Real depth, Real mean_speed,
                                  Real lowest_speed) const {
    const Drag<Real> drag = drag_of(columns.flow.coast.drag_law, columns.roughness[cell], depth);
    const Real coefficient = drag.quadratic * depth;
    const Real slowness = larger(1 - deficit * root(coefficient), Real(0.25));  // of the lowest layer, against the mean
    // A linear law holds at the bed itself, half a layer further down.
    const Real slip = drag.linear * depth;
    const Real lower_half =
        (deficit > 0 ? columns.sigma[0].middle : 0) * depth * reciprocal(columns.viscosity[1][cell] + tiny<Real>);
    return {coefficient * mean_speed + slip,
            coefficient * lowest_speed * reciprocal(slowness * slowness) + slip * reciprocal(1 + slip * lower_half)};
  }
};

/// Over the density.
template <class Real>
FS_HOST_DEVICE Vector2<Real> surface_stress(const DeviceFlow<Real>& flow, Index cell, Real depth) {
  return Planes<Real>{flow.coast.stress, flow.cells}.vector(0, cell) *
         smaller(depth * (1 / sheltered_depth<Real>), Real(1));
}

}  // namespace fieldscope::hydro

#pragma once

#include "engine/hydro/method/water.h"

/// Eddies smaller than the depth, which a depth-averaged flow cannot hold, mix momentum sideways. Without them, jets in
/// cells finer than the depth shed vortices that never die. Waves and bores have no vorticity, and are not damped.
namespace fieldscope::hydro {

/// Prandtl's ν = l² |ω|, with a mixing length l in proportion to the depth.
template <class Real>
FS_HOST_DEVICE Real eddy_viscosity(Real depth, Real vorticity, Real length_per_depth) {
  const Real mixing_length = length_per_depth * depth;
  return mixing_length * mixing_length * std::abs(vorticity);
}

/// From the gradients of u and v: the stretching u_x - v_y and the shearing u_y + v_x.
template <class Real>
FS_HOST_DEVICE Vector2<Real> strain_of(Vector2<Real> du, Vector2<Real> dv) {
  return {du.x - dv.y, du.y + dv.x};
}

/// Smagorinsky's ν = C² A |S|.
template <class Real>
FS_HOST_DEVICE Real smagorinsky_viscosity(Real area, Vector2<Real> strain, Real constant) {
  return constant * constant * area * magnitude(strain);
}

/// L / d. `normal` is as long as the side, and `offset` leads to the neighbour.
template <class Real>
FS_HOST_DEVICE Real side_conductance(Vector2<Real> normal, Vector2<Real> offset) {
  return std::abs(dot(normal, offset)) * reciprocal(dot(offset, offset) + tiny<Real>);
}

/// The water that the eddies exchange through a side each second, for each metre of depth. The limit keeps the explicit
/// step stable.
template <class Real>
FS_HOST_DEVICE Real exchange_rate(Real viscosity, Vector2<Real> normal, Vector2<Real> offset, Real celerity) {
  return smaller(viscosity * side_conductance(normal, offset), celerity / 4 * rough_magnitude(normal));
}

/// The momentum that the exchange carries from left to right. Thin water on one side throttles it.
template <class Real>
FS_HOST_DEVICE Vector2<Real> mixed_momentum(Real left_exchange, Real right_exchange, Vector2<Real> velocity_excess) {
  return velocity_excess * smaller((left_exchange + right_exchange) / 2, 2 * smaller(left_exchange, right_exchange));
}

}  // namespace fieldscope::hydro

#pragma once

#include "engine/hydro/method/water.h"

namespace fieldscope::hydro {

/// k in Manning's law du/dt = -k |u| u, where k = g n² / h^(4/3) and `roughness` is g n².
template <class Real>
FS_HOST_DEVICE Real drag(Real roughness, Real depth) {
  const Real inverse_root = inverse_cube_root(depth);
  return roughness * (inverse_root * inverse_root) * (inverse_root * inverse_root);
}

/// The discharge after a step in which all else changes it by `change`, with `depth` at the middle of the step.
///
/// An implicit half step gives the speed u, and so the damping x = dt k |u|. The equation q' = change/dt - (x/dt) q is
/// then integrated with e^x ≈ 1 + x + x²/2. This is second order, keeps a steady flow exactly, and only ever shrinks
/// its two terms, so friction cannot reverse the flow.
template <class Real>
FS_HOST_DEVICE Vector2<Real> with_friction(Vector2<Real> discharge, Vector2<Real> change, Real depth, Real roughness,
                                           Real dt) {
  const Real free_speed = magnitude(discharge + change * Real(0.5)) * reciprocal(depth);
  const Real x = root(1 + 2 * dt * drag(roughness, depth) * free_speed) - 1;
  return (discharge + change * (1 + x / 2)) * reciprocal(1 + x + x * x / 2);
}

}  // namespace fieldscope::hydro

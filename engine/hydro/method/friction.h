#pragma once

#include "engine/hydro/method/model.h"
#include "engine/hydro/method/water.h"

namespace fieldscope::hydro {

/// The bed slows the flow as du/dt = -(k |u| + τ) u. One of the two is zero.
template <class Real>
struct Drag {
  Real quadratic;  ///< k, 1/m
  Real linear;     ///< τ, 1/s
};

/// The coefficient that kernels take for a law's n, C or τ.
constexpr double drag_coefficient(DragLaw law, double roughness, double gravity) {
  return law == DragLaw::manning ? gravity * roughness * roughness : roughness;
}

template <class Real>
FS_HOST_DEVICE Drag<Real> drag_of(DragLaw law, Real coefficient, Real depth) {
  const Real inverse_root = inverse_cube_root(depth);
  const Real square = inverse_root * inverse_root;
  const Real quadratic = coefficient * square * (law == DragLaw::manning ? square : inverse_root);
  return {law == DragLaw::linear ? 0 : quadratic, law == DragLaw::linear ? coefficient : 0};
}

/// The discharge after a step in which all else changes it by `change`, with `depth` at the middle of the step.
///
/// An implicit half step gives the speed u, and so the damping x = dt (k |u| + τ). The equation q' = change/dt - (x/dt)
/// q is then integrated with e^x ≈ 1 + x + x²/2. This is second order, keeps a steady flow exactly, and only ever
/// shrinks its two terms, so friction cannot reverse the flow.
template <class Real>
FS_HOST_DEVICE Vector2<Real> with_friction(Vector2<Real> discharge, Vector2<Real> change, Real depth, Drag<Real> drag,
                                           Real dt) {
  const Real free_speed = magnitude(discharge + change * Real(0.5)) * reciprocal(depth);
  const Real x = root(1 + 2 * dt * drag.quadratic * free_speed) - 1 + dt * drag.linear;
  return (discharge + change * (1 + x / 2)) * reciprocal(1 + x + x * x / 2);
}

}  // namespace fieldscope::hydro

#pragma once

#include "engine/base/geometry.h"
#include "engine/compute/math.h"

namespace fieldscope::hydro {

/// What the equations conserve, for each square metre.
template <class Real>
struct Conserved {
  Real depth;
  Vector2<Real> discharge;
};

/// The same water in the variables that are reconstructed. The bed is `level - depth`.
template <class Real>
struct Water {
  Real level;
  Real depth;
  Vector2<Real> velocity;
};

/// Water at the middle of a cell's side, and the most that the cell can let out through that side, in m³/s.
template <class Real>
struct Face {
  Water<Real> water;
  Real outflow_limit;
};

/// What leaves a cell through one side each second.
template <class Real>
struct Flux {
  Real volume;
  Vector2<Real> momentum;
};

/// A height below all terrain.
template <class Real>
inline constexpr Real abyss = -1e9;

/// The wind's stress fades in thinner water, which it would otherwise blow up the shore at any speed.
template <class Real>
inline constexpr Real sheltered_depth = 0.1;

template <class Real>
struct Edge {
  Vector2<Real> normal;  ///< of unit length, from left to right
  Real length;
  Real crest = abyss<Real>;  ///< where the edge runs along a ridge: its lowest point, which water must top
};

template <class Real>
struct Constants {
  Real gravity;
  Real dry_depth;
  Real mixing_length;  ///< over the depth
  Real smagorinsky;
  Real viscosity;
};

template <class Real>
FS_HOST_DEVICE Real magnitude(Vector2<Real> v) {
  return root(dot(v, v));
}

/// Within 20% of the magnitude, without a root.
template <class Real>
FS_HOST_DEVICE Real rough_magnitude(Vector2<Real> v) {
  return Real(0.8) * (std::abs(v.x) + std::abs(v.y));
}

/// Linear in time, with `weight` on the later state.
template <class Real>
FS_HOST_DEVICE Conserved<double> between(const Conserved<Real>& earlier, const Conserved<Real>& later, double weight) {
  const auto blend = [&](double from, double to) { return to + (1 - weight) * (from - to); };
  return {blend(earlier.depth, later.depth),
          {blend(earlier.discharge.x, later.discharge.x), blend(earlier.discharge.y, later.discharge.y)}};
}

/// Dry cells hold no discharge, so their velocity is zero.
template <class Real>
FS_HOST_DEVICE Water<Real> water_of(const Conserved<Real>& state, Real bed) {
  return {bed + state.depth, state.depth, state.discharge * reciprocal(state.depth + tiny<Real>)};
}

}  // namespace fieldscope::hydro

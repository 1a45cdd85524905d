#pragma once

#include <array>

#include "engine/hydro/method/friction.h"
#include "engine/hydro/method/reconstruction.h"
#include "engine/hydro/method/turbulence.h"

namespace fieldscope::hydro {

/// A triangle among quadrilaterals repeats its first corner, which gives it a fourth side of no length.
template <class Real, int Sides>
struct CellShape {
  std::array<Vector2<Real>, Sides> corners;     ///< from the centroid
  std::array<Vector2<Real>, Sides> neighbours;  ///< from the centroid to theirs
  Vector2<Real> bed_slope;
  Real roughness;

  FS_HOST_DEVICE Vector2<Real> midpoint(int k) const { return (corners[k] + corners[(k + 1) % Sides]) * Real(0.5); }
  /// Outward, and as long as the side.
  FS_HOST_DEVICE Vector2<Real> normal(int k) const { return turned_right(corners[(k + 1) % Sides] - corners[k]); }
  FS_HOST_DEVICE Real area() const { return cross(corners[2] - corners[0], corners[3 % Sides] - corners[1]) / 2; }
};

template <class Real>
struct Slopes {
  Vector2<Real> level;
  Vector2<Real> depth;
  Vector2<Real> u;
  Vector2<Real> v;
  Real vorticity;        ///< not limited
  Vector2<Real> strain;  ///< likewise
};

/// The level is what is reconstructed, so still water has no slope over any bed. Dry land above the water takes no
/// part, and a film on such a bank counts only by its depth. Where the water is thin, the slopes of level and bed fade
/// together, so that no face runs dry.
template <class Real, int Sides>
FS_HOST_DEVICE Slopes<Real> limited_slopes(const Water<Real>& own, const std::array<Water<Real>, Sides>& others,
                                           const CellShape<Real, Sides>& shape, Real dry_depth) {
  std::array<Real, Sides> level;
  std::array<Real, Sides> u;
  std::array<Real, Sides> v;
  const Real inverse_depth = reciprocal(own.depth + tiny<Real>);
  unrolled<Sides>([&](int k) {
    const bool wet = others[k].depth > dry_depth;
    const Real step = others[k].level - own.level;
    const Vector2<Real> shear = others[k].velocity - own.velocity;
    const Real likeness = smaller(2 * others[k].depth * inverse_depth, Real(1));
    level[k] = smaller(step, wet ? larger(others[k].depth, likeness * likeness * step) : 0);
    u[k] = wet ? shear.x : 0;
    v[k] = wet ? shear.y : 0;
  });
  const Gradients<Real, Sides> gradient(shape.neighbours);
  const Vector2<Real> level_slope = gradient(level);
  const Vector2<Real> depth_slope = level_slope - shape.bed_slope;

  Real depth_range = tiny<Real>;
  unrolled<Sides>([&](int k) { depth_range = larger(depth_range, std::abs(dot(depth_slope, shape.midpoint(k)))); });
  constexpr Real largest_relative_change = 0.75;
  const Real evenness = largest_relative_change * own.depth * reciprocal(depth_range);
  const Real fade = own.depth > dry_depth ? smaller(evenness, Real(1)) : 0;
  // A steep velocity over a very uneven depth would carry a discharge that the cell does not have.
  const Real unevenness = reciprocal(larger(evenness, Real(1)));
  const Real velocity_fade = 1 - unevenness * unevenness;
  const Vector2<Real> du = gradient.unlimited(u);
  const Vector2<Real> dv = gradient.unlimited(v);
  return {level_slope * fade,          depth_slope * fade, gradient(u) * velocity_fade,
          gradient(v) * velocity_fade, dv.x - du.y,        strain_of(du, dv)};
}

/// Hancock's half step: h' = -u·∇h - h ∇·u and u' = -u·∇u - g ∇η + a - friction, the last implicit.
template <class Real>
FS_HOST_DEVICE Water<Real> half_step(const Water<Real>& own, const Slopes<Real>& slopes, Vector2<Real> acceleration,
                                     Drag<Real> drag, Real dt, Real gravity) {
  const Vector2<Real> u = own.velocity;
  const Real rise = larger(-dt / 2 * (dot(u, slopes.depth) + own.depth * (slopes.u.x + slopes.v.y)), -own.depth);
  const Vector2<Real> deceleration =
      Vector2<Real>{dot(u, slopes.u), dot(u, slopes.v)} + slopes.level * gravity - acceleration;
  const Real damping = dt / 2 * (drag.quadratic * magnitude(u) + drag.linear);
  return {own.level + rise, own.depth + rise, (u - deceleration * (dt / 2)) * reciprocal(1 + damping)};
}

/// The water at an offset from the centroid.
template <class Real>
FS_HOST_DEVICE Water<Real> extrapolated(const Water<Real>& middle, const Slopes<Real>& slopes, Vector2<Real> at) {
  return {middle.level + dot(slopes.level, at), larger(middle.depth + dot(slopes.depth, at), Real(0)),
          middle.velocity + Vector2<Real>{dot(slopes.u, at), dot(slopes.v, at)}};
}

/// One side's part of g h ∇η, for each metre of its length. Over a flat bed it is the difference of g h²/2, and so
/// conserves momentum.
template <class Real>
FS_HOST_DEVICE Real slope_pressure(const Water<Real>& middle, const Water<Real>& face, Real gravity) {
  return gravity / 2 * (face.depth + middle.depth) * (face.level - middle.level);
}

/// Shares `available`, the cell's volume over the step, among its sides, by how fast water could cross each. No side
/// lets out more than its share, so no depth turns negative, and no water is added or removed to prevent it.
template <class Real, int Sides>
FS_HOST_DEVICE std::array<Real, Sides> outflow_limits(const CellShape<Real, Sides>& shape, Vector2<Real> velocity,
                                                      Real celerity, Real available) {
  std::array<Real, Sides> shares;
  Real all_shares = tiny<Real>;
  unrolled<Sides>([&](int k) {
    shares[k] = larger(dot(velocity, shape.normal(k)), Real(0)) + celerity / 2 * rough_magnitude(shape.normal(k));
    all_shares += shares[k];
  });
  const Real scale = available * reciprocal(all_shares);
  unrolled<Sides>([&](int k) { shares[k] *= scale; });
  return shares;
}

}  // namespace fieldscope::hydro

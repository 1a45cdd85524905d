#pragma once

#include "engine/hydro/method/water.h"

namespace fieldscope::hydro {

/// One side of a Riemann problem, with the velocity along the edge's normal.
template <class Real>
struct Column {
  Real depth;
  Real velocity;
};

template <class Real>
struct NormalFlux {
  Real volume;
  Real momentum;
  Real damping;  ///< m/s, by which jumps are evened out
};

/// The HLL flux of depth and normal discharge, with Toro's two-rarefaction estimates of the wave speeds.
template <class Real>
FS_HOST_DEVICE NormalFlux<Real> hll(Column<Real> left, Column<Real> right, Real gravity) {
  const Real left_celerity = root(gravity * left.depth);
  const Real right_celerity = root(gravity * right.depth);
  const Real star_velocity = (left.velocity + right.velocity) / 2 + left_celerity - right_celerity;
  const Real star_celerity = (left_celerity + right_celerity) / 2 + (left.velocity - right.velocity) / 4;
  const Real slowest = smaller(smaller(left.velocity - left_celerity, star_velocity - star_celerity), Real(0));
  const Real fastest = larger(larger(right.velocity + right_celerity, star_velocity + star_celerity), Real(0));

  const Real right_weight = -slowest * reciprocal(fastest - slowest + tiny<Real>);
  const auto blend = [&](Real left_flux, Real right_flux, Real jump) {
    return left_flux + right_weight * (right_flux - left_flux - fastest * jump);
  };
  const Real left_discharge = left.depth * left.velocity;
  const Real right_discharge = right.depth * right.velocity;
  return {blend(left_discharge, right_discharge, right.depth - left.depth),
          blend(left_discharge * left.velocity + gravity / 2 * left.depth * left.depth,
                right_discharge * right.velocity + gravity / 2 * right.depth * right.depth,
                right_discharge - left_discharge),
          right_weight * fastest};
}

template <class Real>
struct EdgeFlux {
  Flux<Real> out_of_left;
  Flux<Real> out_of_right;
  /// Momentum from left to right, to be added between two cells. Triangles hold eddies of a cell's size that the
  /// contact wave never damps, and that over a slope would slowly grow.
  Vector2<Real> rubbing;
};

/// The HLLC flux through an edge.
///
/// A step in the bed is met by Chen and Noelle's hydrostatic reconstruction. Each side's momentum flux is given less
/// that side's own hydrostatic pressure, so it is zero for still water.
template <class Real>
FS_HOST_DEVICE EdgeFlux<Real> edge_flux(const Face<Real>& left_face, const Face<Real>& right_face,
                                        const Edge<Real>& edge, Real gravity) {
  const Vector2<Real> normal{edge.normal.x, edge.normal.y};
  const Real length = edge.length;
  const Water<Real>& left = left_face.water;
  const Water<Real>& right = right_face.water;
  const Real step =
      smaller(larger(left.level - left.depth, right.level - right.depth), smaller(left.level, right.level));
  const Real sill = larger(step, edge.crest);
  const auto above_sill = [&](const Water<Real>& water) {
    return smaller(larger(water.level - sill, Real(0)), water.depth);
  };
  const Column<Real> left_column{above_sill(left), dot(left.velocity, normal)};
  const Column<Real> right_column{above_sill(right), dot(right.velocity, normal)};
  const NormalFlux<Real> flux = hll(left_column, right_column, gravity);

  // The contact wave: water takes its donor's velocity along the edge. What the donor must keep, keeps its momentum.
  const Real unlimited = flux.volume * length;
  const Real volume = larger(smaller(unlimited, left_face.outflow_limit), -right_face.outflow_limit);
  const bool rightwards = unlimited > 0;
  const Vector2<Real> carried{rightwards ? left.velocity.x : right.velocity.x,
                              rightwards ? left.velocity.y : right.velocity.y};
  const Real push = flux.momentum * length - unlimited * dot(carried, normal);

  constexpr Real share_of_hll = 0.03;
  const Real rubbing = share_of_hll * flux.damping * smaller(left_column.depth, right_column.depth) * length;
  const Vector2<Real> tangent = turned_right(normal);

  const auto momentum = [&](const Water<Real>& water, Real column_depth) {
    const Real drop = smaller(sill + column_depth - water.level, Real(0));  // where water falls over a step
    const Real pressure = gravity / 2 * ((water.depth + column_depth) * drop - column_depth * column_depth);
    return carried * volume + normal * (push + pressure * length);
  };
  return {{volume, momentum(left, left_column.depth)},
          {-volume, momentum(right, right_column.depth) * Real(-1)},
          tangent * (dot(left.velocity - right.velocity, tangent) * rubbing)};
}

}  // namespace fieldscope::hydro

#pragma once

#include <limits>

#include "engine/hydro/method/model.h"
#include "engine/hydro/method/riemann.h"

namespace fieldscope::hydro {

/// The mirror image in a wall with this unit normal. A zero normal leaves the water as it is.
template <class Real>
FS_HOST_DEVICE Water<Real> mirrored(const Water<Real>& water, Vector2<Real> normal) {
  return {water.level, water.depth, water.velocity - normal * (2 * dot(water.velocity, normal))};
}

/// The depth (q²/g)^(1/3) at which `inflow`, in m²/s, is critical.
template <class Real>
FS_HOST_DEVICE Real critical_depth(Real inflow, Real gravity) {
  return reciprocal(inverse_cube_root(larger(inflow * inflow / gravity, Real(1e-30))));
}

/// Delivers exactly `inflow` m²/s, no faster than critical. What the water inside does otherwise meets a wall.
template <class Real>
FS_HOST_DEVICE Flux<Real> discharge_flux(const Face<Real>& inside, Vector2<Real> normal, Real length, Real inflow,
                                         Real gravity) {
  const Real volume = smaller(-inflow * length, inside.outflow_limit);
  const Real outflow = volume / length;
  const Real own_depth = inside.water.depth;
  const Real critical = critical_depth(outflow, gravity);
  const Real depth = larger(own_depth, critical);
  const Real velocity = outflow / depth;
  const Real reflection = root(gravity * depth) * (depth - critical) * (dot(inside.water.velocity, normal) - velocity);
  const Real push = outflow * velocity + gravity / 2 * (depth * depth - own_depth * own_depth) + reflection;
  const Vector2<Real> along_edge = inside.water.velocity - normal * dot(inside.water.velocity, normal);
  return {volume, normal * (push * length) + along_edge * larger(volume, Real(0))};
}

/// What lies beyond a side of the mesh.
template <class Real>
struct Outside {
  Real level;
  Real inflow;  ///< m²/s
};

template <class Real>
FS_HOST_DEVICE Flux<Real> boundary_flux(BoundaryType type, Outside<Real> given, const Face<Real>& inside,
                                        Vector2<Real> normal, Real length, Real gravity) {
  if (type == BoundaryType::discharge) return discharge_flux(inside, normal, length, given.inflow, gravity);
  if (type == BoundaryType::wall) {
    const Face<Real> sealed{inside.water, 0};
    return edge_flux(sealed, {mirrored(inside.water, normal), 0}, {normal, length}, gravity).out_of_left;
  }
  // Water outside that ignores the inside lets waves leave, which is Flather's condition. To hold the level instead, it
  // moves as the outgoing characteristic demands.
  const Real bed = inside.water.level - inside.water.depth;
  const Real depth = larger(given.level - bed, Real(0));
  const Real celerity = root(gravity * depth);
  const Real invariant = dot(inside.water.velocity, normal) + 2 * root(gravity * inside.water.depth);
  const Real wanted =
      type == BoundaryType::level ? invariant - 2 * celerity : smaller(-given.inflow / (depth + tiny<Real>), celerity);
  const Real velocity = larger(wanted, -celerity);
  const Face<Real> outside{{larger(given.level, bed), depth, normal * velocity}, std::numeric_limits<Real>::max()};
  return edge_flux(inside, outside, {normal, length}, gravity).out_of_left;
}

}  // namespace fieldscope::hydro

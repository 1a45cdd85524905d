#pragma once

#include "engine/hydro/method/device_flow.h"
#include "engine/hydro/method/tile_scratch.h"
#include "engine/hydro/method/turbulence.h"

namespace fieldscope::hydro {

/// One step of one tile as the plain equations have it: Manning's law, eddies, and the same step for all cells.
template <class Real, int Sides>
struct PlainTerms {
  using Extent = Tile<Real, Sides>::Extent;

  const DeviceFlow<Real>& flow;
  double dt;
  StateArrays<Real> before;
  StateArrays<Real> after;

  FS_HOST_DEVICE PlainTerms(const DeviceFlow<Real>& the_flow, double step_length, std::int64_t step)
      : flow(the_flow), dt(step_length), before(flow.state(step)), after(flow.state(step + 1)) {}
  FS_HOST_DEVICE PlainTerms(const DeviceFlow<Real>& the_flow, const Extent& /*extent*/, const Seam<Sides>* /*seams*/,
                            int /*substep*/)
      : PlainTerms(the_flow, the_flow.clock->dt, the_flow.clock->step) {}

  /// Gives `fetch` the arrays by cell that these terms add to a step.
  template <class Fetch>
  FS_HOST_DEVICE void prefetch(const Fetch& /*fetch*/) const {}

  /// Of any cell, when this step begins.
  FS_HOST_DEVICE Conserved<Real> state(std::int32_t cell) const { return before[cell]; }
  /// How much of its depth a cell may let out.
  FS_HOST_DEVICE Real available(std::int32_t /*cell*/, Real depth) const { return depth; }
  /// Besides that of gravity and friction.
  FS_HOST_DEVICE Vector2<Real> acceleration(std::int32_t /*cell*/, const Water<Real>& /*water*/) const { return {}; }
  FS_HOST_DEVICE Drag<Real> drag(Real coefficient, Real depth) const {
    return drag_of(DragLaw::manning, coefficient, depth);
  }
  /// Turbulence is fed by the bed, so a frictionless flow has none.
  FS_HOST_DEVICE Real viscosity(Real depth, const Slopes<Real>& slopes, const CellShape<Real, Sides>& shape) const {
    return eddy_viscosity(depth, slopes.vorticity, shape.roughness > 0 ? flow.constants.mixing_length : 0);
  }

  FS_HOST_DEVICE Outside<Real> outside(int side) const { return flow.forcing[side].middle; }
  /// Over the round, if this step, with its `outflow`, is the last.
  FS_HOST_DEVICE double mean_outflow(const OuterSide<Real>& /*side*/, Real outflow) const { return outflow; }

  /// Whether the tile must take the step even if it is dry.
  FS_HOST_DEVICE bool owes_water() const { return false; }
  /// Sees the fluxes before they are applied, and may change them.
  FS_HOST_DEVICE void account_for_fluxes(TileScratch<Real, Sides>& /*scratch*/) const {}
};

}  // namespace fieldscope::hydro

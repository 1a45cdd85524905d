#pragma once

#include <limits>

#include "engine/compute/executor.h"
#include "engine/hydro/method/clock.h"
#include "engine/hydro/method/tile.h"

namespace fieldscope::hydro {

template <class Real>
struct StateArrays {
  Real* depth;
  Real* discharge_x;
  Real* discharge_y;

  FS_HOST_DEVICE Conserved<Real> operator[](Index cell) const {
    return {depth[cell], {discharge_x[cell], discharge_y[cell]}};
  }
  FS_HOST_DEVICE void set(Index cell, const Conserved<Real>& state) const {
    depth[cell] = state.depth;
    discharge_x[cell] = state.discharge.x;
    discharge_y[cell] = state.discharge.y;
  }
};

/// What each cell has seen since the start.
struct History {
  float* max_depth;
  float* max_speed;
  float* arrival_time;  ///< infinite until the depth exceeds `arrival_depth`
  float* arrival_depth;
};

/// What has come in through an outer side.
struct Passage {
  double volume;  ///< m³ since the start
  double rate;    ///< m³/s in the last step
};

/// Where the kernels find the flow. Cells are in the order of the tiling.
template <class Real>
struct DeviceFlow {
  Index cells;
  Real* states;  ///< the last two; steps alternate between them
  History history;
  Clock* clock;
  const Real* bed;
  const Real* inverse_area;
  const Real* inverse_reach;
  const OuterSide<Real>* outer_sides;
  Real* forcing;  ///< for each outer side, as `boundary_flux` takes it
  Passage* passages;
  Constants<Real> constants;
  Real wet_depth;

  FS_HOST_DEVICE StateArrays<Real> state(std::int64_t step) const {
    Real* first = states + (step & 1) * 3 * cells;
    return {first, first + cells, first + 2 * cells};
  }

  /// The flow at a time within the last step.
  FS_HOST_DEVICE Conserved<double> state_at(double time, Index cell) const {
    return between(state(clock->step + 1)[cell], state(clock->step)[cell], clock->weight(time));
  }

  /// How many times a second a wave could cross the cell. Infinite if the flow has blown up, NaN included.
  FS_HOST_DEVICE Real crossing_rate(Index cell, Real depth, Real speed) const {
    constexpr Real impossible_speed = 1e4;
    const Real wave_speed = speed + root(constants.gravity * depth);
    const Real rate = wave_speed * inverse_reach[cell];
    return wave_speed < impossible_speed ? rate : std::numeric_limits<Real>::infinity();
  }
};

}  // namespace fieldscope::hydro

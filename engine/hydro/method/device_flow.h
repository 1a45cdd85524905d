#pragma once

#include <limits>

#include "engine/compute/executor.h"
#include "engine/hydro/method/boundary_flux.h"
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
  double rate;    ///< m³/s in the last round
};

/// The forcing of an outer side in the middle of a step, and how much it changes over the step.
template <class Real>
struct SideForcing {
  Outside<Real> middle;
  Outside<Real> change;
};

/// What only a coastal flow has: one with rotation, weather, other laws, sections, local time steps or layers.
template <class Real>
struct Coast {
  int top_level;               ///< a cell of level l takes 2^(top - l) steps to one of the clock
  const std::int32_t* levels;  ///< null if the flow is plain
  Real* earlier;               ///< the state when the round began
  Real* passed;                ///< m³ that have left by each side in this round, side after side
  Real* withheld;              ///< for the last two states, the depth that the next step may not let out
  bool withholds_inflow;       ///< what comes in stays until the round ends, which keeps the layers' transport bounded
  DragLaw drag_law;
  const Real* coriolis;
  Real* stress;        ///< of the wind, over the density: all x, then all y
  Real* acceleration;  ///< likewise, from the air's pressure and the layers
  Real* barometer;     ///< by how much the air's pressure lifts the sea at rest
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
  SideForcing<Real>* forcing;  ///< for each outer side
  Passage* passages;
  Constants<Real> constants;
  Real wet_depth;
  Coast<Real> coast;

  FS_HOST_DEVICE StateArrays<Real> arrays(Real* first) const { return {first, first + cells, first + 2 * cells}; }
  FS_HOST_DEVICE StateArrays<Real> state(std::int64_t step) const { return arrays(states + (step & 1) * 3 * cells); }
  FS_HOST_DEVICE bool is_coastal() const { return coast.levels != nullptr; }

  /// How many steps of its own a cell has taken after `step` of the clock.
  FS_HOST_DEVICE std::int64_t own_steps(Index cell, std::int64_t step) const {
    return is_coastal() ? step << (coast.top_level - coast.levels[cell]) : step;
  }
  FS_HOST_DEVICE Conserved<Real> latest(Index cell) const { return state(own_steps(cell, clock->step))[cell]; }

  /// The flow at a time within the last round.
  FS_HOST_DEVICE Conserved<double> state_at(double time, Index cell) const {
    const StateArrays<Real> earlier = is_coastal() ? arrays(coast.earlier) : state(clock->step + 1);
    return between(earlier[cell], latest(cell), clock->weight(time));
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

#pragma once

#include "engine/compute/team.h"
#include "engine/hydro/method/device_flow.h"

namespace fieldscope::hydro {

/// Finds the clock's rate for the initial state, as a step does for the state that it leaves.
template <class Real>
struct InitialRate {
  DeviceFlow<Real> flow;

  FS_HOST_DEVICE double operator()(Index cell) const {
    const Water<Real> water = water_of(flow.state(0)[cell], flow.bed[cell]);
    return flow.crossing_rate(cell, water.depth, magnitude(water.velocity));
  }
};

/// Ends a step: records the gauges, moves the clock on, and chooses the next step as dt = CFL / rate.
template <class Real>
struct AdvanceClock {
  static constexpr int threads = 64;
  static constexpr int teams_per_multiprocessor = 1;
  struct Scratch {};

  DeviceFlow<Real> flow;
  double cfl;
  double longest_step;
  int gauges;
  const std::int32_t* gauge_cells;
  double* record_times;
  Conserved<double>* records;
  bool starting = false;  ///< no step has been taken

  FS_HOST_DEVICE void operator()(Index /*tile*/, Scratch& /*scratch*/) const {
    Clock clock = *flow.clock;
    if (!starting && !clock.running()) return;
    if (!starting) ++clock.step;
    Team::for_each(gauges, [&](int gauge) {
      const Conserved<Real> state = flow.state(clock.step)[gauge_cells[gauge]];
      records[clock.recorded * gauges + gauge] = {state.depth, {state.discharge.x, state.discharge.y}};
    });
    Team::sync();
    Team::once([&] {
      clock.previous_time = clock.time;
      clock.time += clock.dt;
      clock.dt = smaller(cfl / clock.rate, longest_step);
      clock.rate = 0;
      record_times[clock.recorded++] = clock.time;
      *flow.clock = clock;
    });
  }
};

/// Lets queued steps run up to a time, into empty gauge records.
struct ReleaseClock {
  Clock* clock;
  double stop_time;

  FS_HOST_DEVICE void operator()(Index /*i*/) const {
    clock->stop_time = stop_time;
    clock->recorded = 0;
  }
};

}  // namespace fieldscope::hydro

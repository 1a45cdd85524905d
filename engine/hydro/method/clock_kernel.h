#pragma once

#include "engine/compute/team.h"
#include "engine/hydro/method/device_flow.h"

namespace fieldscope::hydro {

/// Finds the clock's rate for the initial state, as a step does for the state that it leaves.
template <class Real>
struct InitialRate {
  DeviceFlow<Real> flow;

  FS_HOST_DEVICE double operator()(Index cell) const {
    const Water<Real> water = water_of(flow.latest(cell), flow.bed[cell]);
    return flow.crossing_rate(cell, water.depth, magnitude(water.velocity));
  }
};

/// Where the gauges and sections are, and where their records go.
struct Recorder {
  int gauges;
  const std::int32_t* gauge_cells;
  int sections;
  const std::int32_t* first_sides;  ///< of each section, and one more
  const Index* sides;               ///< into `Coast::passed`
  double* times;
  Conserved<double>* states;
  double* discharges;
};

/// Ends a step: records the gauges and sections, moves the clock on, and chooses the next step as dt = CFL / rate.
template <class Real>
struct AdvanceClock {
  static constexpr int threads = 64;
  static constexpr int teams_per_multiprocessor = 1;
  struct Scratch {};

  DeviceFlow<Real> flow;
  double cfl;
  double longest_step;
  Recorder recorder;
  bool starting = false;  ///< no step has been taken

  FS_HOST_DEVICE void operator()(Index /*tile*/, Scratch& /*scratch*/) const {
    Clock clock = *flow.clock;
    if (!starting && !clock.running()) return;
    if (!starting) ++clock.step;
    if (!flow.is_coastal()) clock.previous_time = clock.time;
    if (!starting) clock.time += clock.dt;
    record(clock);
    Team::sync();
    Team::once([&] {
      clock.dt = smaller(cfl / clock.rate, longest_step);
      clock.rate = 0;
      recorder.times[clock.recorded++] = clock.time;
      *flow.clock = clock;
    });
  }

  FS_HOST_DEVICE void record(const Clock& clock) const {
    Team::for_each(recorder.gauges, [&](int gauge) {
      const std::int32_t cell = recorder.gauge_cells[gauge];
      const Conserved<Real> state = flow.state(flow.own_steps(cell, clock.step))[cell];
      recorder.states[clock.recorded * recorder.gauges + gauge] = {state.depth, {state.discharge.x, state.discharge.y}};
    });
    Team::for_each(recorder.sections, [&](int section) {
      double volume = 0;
      for (int i = recorder.first_sides[section]; i < recorder.first_sides[section + 1]; ++i)
        volume += flow.coast.passed[recorder.sides[i]];
      recorder.discharges[clock.recorded * recorder.sections + section] =
          clock.time > 0 ? volume / (clock.time - clock.previous_time) : 0;  // NaN at a hot start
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

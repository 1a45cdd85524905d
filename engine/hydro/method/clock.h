#pragma once

#include <cstdint>

namespace fieldscope::hydro {

/// Lives on the device, so that steps follow one another without the host. No step is ever shortened to meet an
/// output time: output is interpolated, and so cannot change the flow.
///
/// With local time steps, a step of the clock is one of the slowest cells. A round is what output is interpolated over:
/// one step, or with layers all the steps under one of theirs.
struct Clock {
  double time = 0;
  double previous_time = 0;  ///< when the last round began
  double dt = 0;             ///< of the next step; zero once the flow has blown up
  double rate = 0;           ///< the largest wave speed over cell size found so far, 1/s
  std::int64_t step = 0;
  double layer_rate = 0;         ///< like `rate`, for the currents and internal waves of the layers
  std::int64_t round_steps = 0;  ///< of the last round
  std::int64_t rounds = 0;

  double stop_time = 0;       ///< from here on, queued steps do nothing
  std::int64_t recorded = 0;  ///< gauge records waiting for the host

  constexpr bool running() const { return time < stop_time && dt > 0; }
  /// The weight of the newest state in the flow at `at`, which lies within the last round.
  constexpr double weight(double at) const { return at < time ? (at - previous_time) / (time - previous_time) : 1; }
};

}  // namespace fieldscope::hydro

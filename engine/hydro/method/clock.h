#pragma once

#include <cstdint>

namespace fieldscope::hydro {

/// Lives on the device, so that steps follow one another without the host. No step is ever shortened to meet an
/// output time: output is interpolated, and so cannot change the flow.
struct Clock {
  double time = 0;
  double previous_time = 0;
  double dt = 0;    ///< of the next step; zero once the flow has blown up
  double rate = 0;  ///< the largest wave speed over cell size found so far, 1/s
  std::int64_t step = 0;

  double stop_time = 0;       ///< from here on, queued steps do nothing
  std::int64_t recorded = 0;  ///< gauge records waiting for the host

  constexpr bool running() const { return time < stop_time && dt > 0; }
  /// The weight of the newest state in the flow at `at`, which lies within the last step.
  constexpr double weight(double at) const { return at < time ? (at - previous_time) / (time - previous_time) : 1; }
};

}  // namespace fieldscope::hydro

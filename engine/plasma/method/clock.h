#pragma once

#include <cmath>
#include <cstdint>
#include <limits>

#include "engine/compute/portable.h"

namespace fieldscope::plasma {

/// Where the run stands, on the device.
struct Clock {
  static constexpr std::int64_t never = std::numeric_limits<std::int64_t>::max();

  std::int64_t step = -1;              ///< of the positions and the field
  std::int64_t averaged_from = never;  ///< the steps after this one count
  std::uint32_t events = 0;            ///< that the push has queued
  std::uint32_t births = 0;            ///< that the sources owe in this step
  bool stalled = false;  ///< the events might not find room for their particles, so all work waits for the host
  bool broken = false;   ///< a velocity is no longer finite

  FS_HOST_DEVICE bool is_averaging() const { return step >= averaged_from; }
};

/// The parts of a period that are averaged apart.
struct Phases {
  int count = 1;
  double periods_in_a_step = 0;

  /// The first is centred on the start of a period.
  FS_HOST_DEVICE int of(std::int64_t step) const {
    const double periods = static_cast<double>(step) * periods_in_a_step + 0.500001 / count;
    return static_cast<int>((periods - std::floor(periods)) * count);
  }
};

}  // namespace fieldscope::plasma

#pragma once

#include <algorithm>
#include <cmath>

namespace fieldscope::hydro {

/// Output times: the start, the multiples of an interval, and the end.
struct Schedule {
  double interval;
  double end;
  double start = 0;
  double last = -1;  ///< the latest time served

  /// Infinite once the end has been served.
  double next() const {
    if (last >= end) return INFINITY;
    if (last < 0) return start;
    const double multiple = (std::floor(last / interval + 1e-6) + 1) * interval;
    return multiple > end - 1e-6 * std::min(interval, end) ? end : multiple;
  }
};

}  // namespace fieldscope::hydro

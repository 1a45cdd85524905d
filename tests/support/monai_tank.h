#pragma once

#include <algorithm>
#include <cmath>

#include "tests/support/runs.h"
#include "tests/support/support.h"

namespace fieldscope::test {

/// The peaks at the three gauges of a result, and the times at which the wave rises there, against the measured ones.
inline void compare_with_monai_tank(const ScratchFolder& folder) {
  const std::vector times = column(folder / "gauges.csv", "time");
  struct Measured {
    const char* name;
    double peak;
    double rise;
  };
  for (const auto& [name, measured_peak, measured_rise] :
       {Measured{"ch5", 0.03694, 17.40}, {"ch7", 0.03895, 16.80}, {"ch9", 0.04535, 16.35}}) {
    const std::vector levels = column(folder / "gauges.csv", name);
    const double peak = cell_of(folder / "gauge_peaks.csv", name, "max_level");
    const double rise = times.at(std::ranges::find_if(levels, [&](double level) { return level > measured_peak / 2; }) -
                                 levels.begin());
    qInfo("%s: peak %.4f m, through half of the measured peak at %.2f s", name, peak, rise);
    FS_COMPARE_NEAR(peak / measured_peak, 1, 0.15);
    FS_COMPARE_NEAR(rise, measured_rise, 0.4);
  }
}

}  // namespace fieldscope::test

#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fieldscope {

struct SeriesPoint {
  double time;
  double value;
};

/// Points at rising times. A single point is a constant.
using Series = std::vector<SeriesPoint>;

/// Linear between the points, and constant before the first and after the last.
constexpr double value_at(std::span<const SeriesPoint> series, double time) {
  std::size_t low = 0;
  std::size_t high = series.size() - 1;
  if (time <= series[low].time) return series[low].value;
  if (time >= series[high].time) return series[high].value;
  while (high - low > 1) {
    const std::size_t middle = (low + high) / 2;
    (series[middle].time <= time ? low : high) = middle;
  }
  const double share = (time - series[low].time) / (series[high].time - series[low].time);
  return series[low].value + share * (series[high].value - series[low].value);
}

}  // namespace fieldscope

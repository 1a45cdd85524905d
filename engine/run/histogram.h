#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/run/sampler.h"

namespace fieldscope {

struct HistogramRequest {
  std::string field;
  int stratum = 0;
  Range range{0, 1};
  bool logarithmic = false;  ///< the range is that of the values' common logarithms
  int bins = 50;

  bool operator==(const HistogramRequest&) const = default;
};

struct Histogram {
  std::vector<std::uint32_t> counts;  ///< in equal parts of the range
  std::uint32_t total = 0;            ///< of the values that were looked at, those outside the range too
};

/// Counts the finite values of a field that its heights do not hide: all of them, or 2²² scattered ones of more.
Histogram count_values(const Executor& exec, const Scene& scene, const Frame& frame, const HistogramRequest& request);

}  // namespace fieldscope

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/compute/atomics.h"
#include "engine/compute/launch.h"
#include "engine/compute/math.h"
#include "engine/run/field_view.h"
#include "engine/run/histogram.h"

namespace fieldscope {
namespace {

constexpr Index most_values = 1 << 22;

struct CountValue {
  FieldView field;
  Index size;
  Range range;
  bool logarithmic;
  int bins;
  std::uint32_t* counts;  ///< and one more, for values outside the range

  FS_HOST_DEVICE void operator()(Index i) const {
    const float value = field[size > most_values ? scattered(i, size) : i].value;
    if (!std::isfinite(value)) return;
    const float share = ((logarithmic ? std::log10(value) : value) - range.min) / (range.max - range.min);
    const bool inside = share >= 0 && share <= 1;
    atomic_add(counts[inside ? smaller(static_cast<int>(share * static_cast<float>(bins)), bins - 1) : bins], 1);
  }
};

}  // namespace

Histogram count_values(const Executor& exec, const Scene& scene, const Frame& frame, const HistogramRequest& request) {
  const Field& field = scene.field(request.field);
  const FieldView values = view_of(scene, frame, field, request.stratum);
  const auto size =
      static_cast<Index>(field.layered ? scene.mesh_of(field.key)->cells.size() : scene.size_of(field.key));
  Buffer<std::uint32_t> counts(exec, request.bins + 1);
  if (values.values != nullptr) {
    exec.wait_for(frame.ready);
    exec.for_each("histogram.count", std::min(size, most_values),
                  CountValue{values, size, request.range, request.logarithmic, request.bins, counts.data()});
  }
  Histogram histogram{counts.download()};
  histogram.total = std::reduce(histogram.counts.begin(), histogram.counts.end());
  histogram.counts.pop_back();
  return histogram;
}

}  // namespace fieldscope

#include <algorithm>
#include <cmath>
#include <vector>

#include "engine/compute/launch.h"
#include "engine/run/field_view.h"
#include "engine/run/volume/field_survey.h"
#include "engine/run/volume/lattice_view.h"

namespace fieldscope::volume {
namespace {

constexpr Index poll_size = 1 << 16;

struct Magnitudes {
  VectorView vectors;
  FS_HOST_DEVICE float operator[](Index i) const { return norm(vectors[i]); }
};

template <class Values>
struct Poll {
  Values values;
  Index count;
  float* picked;

  FS_HOST_DEVICE void operator()(Index i) const { picked[i] = values[scattered(i, count)]; }
};

/// The finite ones of up to `poll_size` scattered values.
template <class Values>
std::vector<float> poll(const Executor& exec, Values values, Index count) {
  auto picked = Buffer<float>::unset(exec, std::min(count, poll_size));
  exec.for_each("volume.poll", static_cast<Index>(picked.size()), Poll<Values>{values, count, picked.data()});
  std::vector<float> found = picked.download();
  std::erase_if(found, [](float value) { return !std::isfinite(value); });
  return found;
}

/// Zero if there are no values.
float quantile(std::vector<float>& values, double share) {
  if (values.empty()) return 0;
  const auto place = values.begin() + std::lround(share * static_cast<double>(values.size() - 1));
  std::ranges::nth_element(values, place);
  return *place;
}

struct RangeOfBrick {
  const float* values;
  Extent3 extent;
  Extent3 bricks;
  Range* ranges;

  FS_HOST_DEVICE void operator()(Index brick) const {
    const Index3 first = bricks.place(brick) * Bricks::side;
    const auto last = [&](int axis) { return smaller(first[axis] + Bricks::side, extent[axis] - 1); };
    Range range{INFINITY, -INFINITY};
    for (int z = first.z; z <= last(2); ++z) {
      for (int y = first.y; y <= last(1); ++y) {
        const float* line = values + extent.index({0, y, z});
        // In this order, NaN loses.
        for (int x = first.x; x <= last(0); ++x) range = {smaller(line[x], range.min), larger(line[x], range.max)};
      }
    }
    ranges[brick] = range;
  }
};

}  // namespace

std::optional<VectorView> vectors_in(const Frame& frame, std::span<const Field> components, std::size_t count) {
  VectorView vectors{};
  if (components.size() != vectors.components.size()) return {};
  std::ranges::transform(components, vectors.components.begin(),
                         [&](const Field& component) { return frame.values(component.key, count); });
  if (std::ranges::count(vectors.components, nullptr) > 0) return {};
  return vectors;
}

FieldSummary summarise(const Executor& exec, const float* values, Index count, Palette palette) {
  FieldSummary summary{range_of(exec, {values, nullptr}, count, palette)};
  std::vector<float> picked = poll(exec, values, count);
  summary.median = quantile(picked, 0.5);
  summary.peak = quantile(picked, 0.999);
  if (summary.peak <= summary.median) summary.peak = std::max(summary.median, summary.values.max);
  summary.trough = quantile(picked, 0.001);
  if (summary.trough >= summary.median) summary.trough = std::min(summary.median, summary.values.min);

  // Well up the peaks, and clear of the noise unless that would leave next to nothing.
  const float rare = quantile(picked, 0.997) - summary.median;
  for (float& value : picked) value = std::abs(value - summary.median);
  const float noise = 1.4826F * quantile(picked, 0.5);  // the standard deviation, were it normal
  summary.level = summary.median + std::max(0.3F * (summary.peak - summary.median), std::min(8 * noise, rare));
  return summary;
}

float typical_magnitude(const Executor& exec, const VectorView& vectors, Index count, double share) {
  std::vector<float> picked = poll(exec, Magnitudes{vectors}, count);
  std::erase(picked, 0.0F);
  return quantile(picked, share);
}

Buffer<Range> brick_ranges(const Executor& exec, const float* values, Extent3 extent) {
  const Extent3 bricks = extent.in_cubes(Bricks::side);
  auto ranges = Buffer<Range>::unset(exec, bricks.size());
  exec.for_each("volume.bricks", bricks.size(), RangeOfBrick{values, extent, bricks, ranges.data()});
  return ranges;
}

}  // namespace fieldscope::volume

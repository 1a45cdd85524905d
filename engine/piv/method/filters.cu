#include "engine/compute/launch.h"
#include "engine/piv/method/filters.h"

namespace fieldscope::piv {
namespace {

struct Minimum {
  static constexpr float start = std::numeric_limits<float>::max();
  FS_HOST_DEVICE static float weight(int /*distance*/) { return 1; }
  FS_HOST_DEVICE static float combine(float so_far, float value) { return smaller(so_far, value); }
};

/// A plain mean if `decay` is zero.
struct GaussianMean {
  static constexpr float start = 0;
  float decay;
  float scale = 1;

  FS_HOST_DEVICE float weight(int distance) const {
    return scale * power_of_two(-decay * static_cast<float>(distance * distance));
  }
  FS_HOST_DEVICE static float combine(float so_far, float value) { return so_far + value; }
};

template <class Operation>
struct FilterRow {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 8;
  struct Scratch {};

  ImageView image;
  int radius;
  bool downwards;
  Operation operation;
  float* filtered;

  FS_HOST_DEVICE void operator()(Index row, Scratch& /*unused*/) const {
    float* const line = filtered + row * image.columns;
    Team::for_each(image.columns, [&](int column) { line[column] = Operation::start; });
    // Each thread keeps its columns, so none waits for another.
    for (int distance = -radius; distance <= radius; ++distance) {
      const int from = larger(smaller(static_cast<int>(row) + (downwards ? distance : 0), image.rows - 1), 0);
      const int shift = downwards ? 0 : distance;
      const float weight = operation.weight(distance);
      Team::for_each(image.columns, [&](int column) {
        line[column] = Operation::combine(line[column],
                                          weight * image(larger(smaller(column + shift, image.columns - 1), 0), from));
      });
    }
  }
};

template <class Operation>
DeviceImage filtered(const DeviceImage& image, int radius, Operation operation) {
  const Executor& exec = image.values.executor();
  DeviceImage halfway(exec, image.size());
  DeviceImage result(exec, image.size());
  exec.for_each_tile("piv.filter.across", image.rows,
                     FilterRow<Operation>{image.view(), radius, false, operation, halfway.values.data()});
  exec.for_each_tile("piv.filter.down", image.rows,
                     FilterRow<Operation>{halfway.view(), radius, true, operation, result.values.data()});
  return result;
}

DeviceImage averaged(const DeviceImage& image, int radius, double decay) {
  const GaussianMean mean{static_cast<float>(decay)};
  float sum = 0;
  for (int distance = -radius; distance <= radius; ++distance) sum += mean.weight(distance);
  return filtered(image, radius, GaussianMean{mean.decay, 1 / sum});
}

struct Lift {
  const float* image;
  const float* floor;
  const float* shown;
  Ramp ramp;
  float* result;

  FS_HOST_DEVICE void operator()(Index i) const {
    const float value = image[i] - (floor == nullptr ? 0 : floor[i]) - ramp.offset;
    result[i] = (value > ramp.cut ? value * ramp.gain : 0) * (shown == nullptr ? 1 : shown[i]);
  }
};

struct Resample {
  ImageView image;
  int columns;
  float stride;
  float* result;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Index row = i / columns;
    result[i] = image.between(0, 0, static_cast<float>(i - row * columns) * stride, static_cast<float>(row) * stride);
  }
};

}  // namespace

DeviceImage smoothed(const DeviceImage& image, double sigma) {
  return averaged(image, static_cast<int>(std::ceil(2 * sigma)),
                  std::min(std::numbers::log2e / (2 * sigma * sigma), 100.0));
}

DeviceImage sliding_minimum(const DeviceImage& image, int side) {
  return averaged(filtered(image, side / 2, Minimum{}), side / 2, 0);
}

DeviceImage lifted(const DeviceImage& image, const DeviceImage* floor, Ramp ramp, const DeviceImage* shown) {
  const auto values_of = [](const DeviceImage* optional) {
    return optional == nullptr ? nullptr : optional->values.data();
  };
  DeviceImage result(image.values.executor(), image.size());
  image.values.executor().for_each(
      "piv.lift", image.area(),
      Lift{image.values.data(), values_of(floor), values_of(shown), ramp, result.values.data()});
  return result;
}

ImageSize shrunk(ImageSize size, double scale) {
  return scale == 1 ? size
                    : ImageSize{static_cast<int>((size.columns - 2) * scale) + 1,
                                static_cast<int>((size.rows - 2) * scale) + 1};
}

DeviceImage shrunk(const DeviceImage& image, double scale) {
  const DeviceImage soft = smoothed(image, 0.5 * std::sqrt(1 / (scale * scale) - 1));
  DeviceImage result(image.values.executor(), shrunk(image.size(), scale));
  image.values.executor().for_each(
      "piv.shrink", result.area(),
      Resample{soft.view(), result.columns, static_cast<float>(1 / scale), result.values.data()});
  return result;
}

}  // namespace fieldscope::piv

#pragma once

#include <array>

#include "engine/compute/buffer.h"
#include "engine/compute/math.h"
#include "engine/io/image.h"

namespace fieldscope::piv {

/// For each exposure, each camera's image.
template <class Picture>
using Exposures = std::array<std::vector<Picture>, 2>;

/// How kernels see an image. The centre of the first pixel is (0, 0).
struct ImageView : ImageSize {
  const float* values;

  FS_HOST_DEVICE float operator()(int column, int row) const { return values[row * columns + column]; }

  /// Bilinear, at (u, v) from the pixel (left, top). Neither may be negative, and all four pixels must exist.
  FS_HOST_DEVICE float between(int left, int top, float u, float v) const {
    const int column = static_cast<int>(u);
    const int row = static_cast<int>(v);
    const float across = u - static_cast<float>(column);
    const int i = (top + row) * columns + left + column;
    const float upper = values[i] + across * (values[i + 1] - values[i]);
    const float lower = values[i + columns] + across * (values[i + columns + 1] - values[i + columns]);
    return upper + (v - static_cast<float>(row)) * (lower - upper);
  }
};

struct DeviceImage : ImageSize {
  Buffer<float> values;

  /// Its values are not set.
  DeviceImage(const Executor& exec, ImageSize size)
      : ImageSize(size), values(Buffer<float>::unset(exec, size.area())) {}
  DeviceImage(const Executor& exec, const Image& image) : ImageSize(image.size()), values(exec, image.values) {}

  ImageView view() const { return {{columns, rows}, values.data()}; }
  Image download() const {
    Image image(size());
    copy_to_host(values.executor(), image.values.data(), values.data(), values.bytes());
    return image;
  }
};

}  // namespace fieldscope::piv

#include "engine/compute/launch.h"
#include "engine/run/dot_sampler.h"

namespace fieldscope {
namespace {

/// Offers each dot's number, from 1, to the pixels of its square.
struct PlaceDot {
  const float* x;
  const float* y;
  PixelGrid grid;
  int side;
  std::uint32_t* numbers;

  FS_HOST_DEVICE void operator()(Index dot) const {
    const Point place{x[dot], y[dot]};
    if (!grid.region.contains(place)) return;
    const Point offset = place - grid.region.min;
    const auto first = [&](double pixel) { return static_cast<int>(std::floor(pixel + 0.5 - side / 2.0)); };
    const int left = first(offset.x / grid.region.width() * grid.columns);
    const int bottom = first(offset.y / grid.region.height() * grid.rows);
    for (int row = larger(bottom, 0); row < smaller(bottom + side, grid.rows); ++row) {
      for (int column = larger(left, 0); column < smaller(left + side, grid.columns); ++column)
        atomic_raise(numbers[static_cast<Index>(row) * grid.columns + column], static_cast<std::uint32_t>(dot) + 1);
    }
  }
};

struct ColourDots {
  const std::uint32_t* numbers;
  const float* values;
  Texel* texels;

  FS_HOST_DEVICE void operator()(Index pixel) const {
    texels[pixel] = numbers[pixel] == 0 ? Texel{nothing, nothing} : Texel{values[numbers[pixel] - 1], 0};
  }
};

}  // namespace

void sample_dots(const Executor& exec, const DotLayer& dots, const Frame& frame, const float* values,
                 FieldImage& image) {
  const PixelGrid& grid = image.grid;
  Buffer<std::uint32_t> numbers(exec, grid.size());
  const float* x = frame.values(dots.positions[0].key, dots.count);
  const float* y = frame.values(dots.positions[1].key, dots.count);
  const int side = 2 + std::max(grid.columns, grid.rows) / 1600;  // pixels, and more in a large figure
  if (x != nullptr && y != nullptr)
    exec.for_each("sample.place_dots", static_cast<Index>(dots.count), PlaceDot{x, y, grid, side, numbers.data()});
  exec.for_each("sample.dots", static_cast<Index>(grid.size()),
                ColourDots{numbers.data(), values, image.texels.data()});
}

}  // namespace fieldscope

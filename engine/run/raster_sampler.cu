#include <cmath>
#include <numbers>

#include "engine/compute/launch.h"
#include "engine/run/raster_sampler.h"

namespace fieldscope {
namespace {

constexpr int most_samples = 4;  // along each side of an image's pixel
constexpr float turn = 2 * std::numbers::pi_v<float>;

struct RasterView {
  FieldView field;
  int columns;
  int rows;
};

/// Where an image's pixels lie, in the raster's columns and rows, and how many samples each takes.
struct Footprints {
  Point corner;
  Point across;
  Point along;
  int columns;
  int samples_across = 1;
  int samples_along = 1;

  double longest_side() const { return std::max(length(across), length(along)); }

  /// With a sample on each of the raster's pixels, as far as `most_samples` allow.
  Footprints averaged() const {
    const auto samples = [](Point side) {
      return static_cast<int>(std::clamp(std::ceil(length(side) - 1e-6), 1.0, 1.0 * most_samples));
    };
    return {corner, across, along, columns, samples(across), samples(along)};
  }

  Footprints scaled(double factor) const { return {corner * factor, across * factor, along * factor, columns}; }
};

Footprints footprints_of(const PixelGrid& image, const Grid& raster) {
  const Grid axes{.column_step = raster.column_step, .row_step = raster.row_step};
  return {raster.to_pixel(image.region.min), axes.to_pixel({image.region.width() / image.columns, 0}),
          axes.to_pixel({0, image.region.height() / image.rows}), image.columns};
}

struct PlainMean {
  float sum = 0;

  FS_HOST_DEVICE void add(float value) { sum += value; }
  FS_HOST_DEVICE float of(int found, int /*taken*/) const { return sum / static_cast<float>(found); }
};

/// The angle of the sum of unit phasors. A single angle is only wrapped, so it stays exact.
struct PhasorMean {
  float real = 0;
  float imaginary = 0;
  float last = 0;

  /// sin 2πt to 0.001, from a corrected parabola. The library's sine would take most of a CPU's time here.
  FS_HOST_DEVICE static float sine(float t) {
    const float near = t - std::rint(t);
    const float parabola = 8 * near * (1 - 2 * std::abs(near));
    return parabola * (0.776F + 0.224F * std::abs(parabola));
  }

  FS_HOST_DEVICE void add(float angle) {
    real += sine(angle * (1 / turn) + 0.25F);
    imaginary += sine(angle * (1 / turn));
    last = angle;
  }
  FS_HOST_DEVICE float of(int found, int /*taken*/) const {
    return found == 1 ? last - turn * std::rint(last / turn) : std::atan2(imaginary, real);
  }
};

/// The share of the area that is marked, with the sign of most marks.
struct MarkedShare {
  float marked = 0;
  float balance = 0;

  FS_HOST_DEVICE void add(float mark) {
    marked += std::abs(mark);
    balance = 1.01F * balance + mark;  // the earlier of a pair wins, so that neither sign is favoured
  }
  FS_HOST_DEVICE float of(int /*found*/, int taken) const {
    return marked > 0 ? std::copysign(marked / static_cast<float>(taken), balance) : nothing;
  }
};

/// Gives each pixel the `Mean` of those of its evenly spread samples that have a value.
template <class Mean, class Pixel>
struct AverageSamples {
  RasterView raster;
  Footprints place;
  Point step_across;
  Point step_along;
  Pixel* pixels;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Index row = i / place.columns;
    const Point first = place.corner + place.across * static_cast<double>(i - row * place.columns) +
                        place.along * static_cast<double>(row) + (step_across + step_along) * 0.5;
    Mean mean;
    float heights = 0;
    int found = 0;
    for (int j = 0; j < place.samples_along; ++j) {
      Point at = first + step_along * j;
      for (int k = 0; k < place.samples_across; ++k, at = at + step_across) {
        const bool inside = at.x >= 0 && at.x < raster.columns && at.y >= 0 && at.y < raster.rows;
        if (!inside) continue;
        const Texel texel = raster.field[static_cast<Index>(at.y) * raster.columns + static_cast<Index>(at.x)];
        if (std::isnan(texel.value)) continue;
        mean.add(texel.value);
        heights += texel.height;
        ++found;
      }
    }
    const float value = found > 0 ? mean.of(found, place.samples_across * place.samples_along) : nothing;
    if constexpr (std::same_as<Pixel, Texel>) {
      pixels[i] = {value, std::isnan(value) ? nothing : heights / static_cast<float>(found)};
    } else {
      pixels[i] = value;
    }
  }
};

template <class Mean, class Pixel>
void average(const Executor& exec, const RasterView& raster, const Footprints& place, Buffer<Pixel>& pixels) {
  exec.for_each("sample.raster", static_cast<Index>(pixels.size()),
                AverageSamples<Mean, Pixel>{raster, place, place.across * (1.0 / place.samples_across),
                                            place.along * (1.0 / place.samples_along), pixels.data()});
}

/// Bilinear between those of the raster's pixels that have a value, wherever the nearest has one.
struct Interpolate {
  RasterView raster;
  Footprints place;
  Texel* pixels;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Index row = i / place.columns;
    const Point at = place.corner + place.across * (static_cast<double>(i - row * place.columns) + 0.5) +
                     place.along * (static_cast<double>(row) + 0.5);
    const auto texel_at = [&](double x, double y) {
      const bool inside = x >= 0 && x < raster.columns && y >= 0 && y < raster.rows;
      return inside ? raster.field[static_cast<Index>(y) * raster.columns + static_cast<Index>(x)]
                    : Texel{nothing, nothing};
    };
    pixels[i] = texel_at(at.x, at.y);
    if (std::isnan(pixels[i].value)) return;
    double sum = 0;
    double weights = 0;
    unrolled<4>([&](int corner) {
      const Point centre{std::floor(at.x - 0.5) + (corner % 2 == 0 ? 0.5 : 1.5),
                         std::floor(at.y - 0.5) + (corner < 2 ? 0.5 : 1.5)};
      const float value = texel_at(centre.x, centre.y).value;
      if (std::isnan(value)) return;
      const double weight = (1 - std::abs(at.x - centre.x)) * (1 - std::abs(at.y - centre.y));
      sum += weight * value;
      weights += weight;
    });
    pixels[i].value = static_cast<float>(sum / weights);
  }
};

/// Climbs the pyramid, building what it lacks, until the samples leave out no pixel.
void average_marks(const Executor& exec, RasterView raster, Footprints place, std::vector<Buffer<float>>& levels,
                   Buffer<Texel>& texels) {
  for (std::size_t level = 0; place.longest_side() > most_samples && raster.columns + raster.rows > 2; ++level) {
    const int columns = (raster.columns + most_samples - 1) / most_samples;
    const int rows = (raster.rows + most_samples - 1) / most_samples;
    if (level == levels.size()) {
      const Footprints blocks{{}, {most_samples, 0}, {0, most_samples}, columns};
      average<MarkedShare>(exec, raster, blocks.averaged(),
                           levels.emplace_back(exec, static_cast<std::size_t>(columns) * rows));
    }
    raster = {{levels[level].data(), nullptr}, columns, rows};
    place = place.scaled(1.0 / most_samples);
  }
  average<MarkedShare>(exec, raster, place.averaged(), texels);
}

}  // namespace

void RasterSampler::sample(const RasterLayer& layer, const Field& field, const FieldVersion& version, FieldView values,
                           bool smooth, FieldImage& image) {
  const Grid& grid = layer.grid;
  const RasterView raster{values, grid.columns, grid.rows};
  const Footprints centres = footprints_of(image.grid, grid);
  const Footprints place = smooth && field.palette != Palette::labels ? centres.averaged() : centres;
  if (field.palette == Palette::cyclic) {
    average<PhasorMean>(exec_, raster, place, image.texels);
  } else if (field.palette == Palette::signs && smooth) {
    Pyramid& pyramid = pyramids_[field.key];
    if (pyramid.version != version) pyramid = {version};
    average_marks(exec_, raster, centres, pyramid.levels, image.texels);
  } else if (layer.continuous && smooth && is_linear(field.palette) && centres.longest_side() < 1) {
    exec_.for_each("sample.magnify", static_cast<Index>(image.texels.size()),
                   Interpolate{raster, centres, image.texels.data()});
  } else {
    average<PlainMean>(exec_, raster, place, image.texels);
  }
}

}  // namespace fieldscope

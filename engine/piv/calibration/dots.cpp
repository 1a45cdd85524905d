#include "engine/piv/calibration/dots.h"

#include <cmath>
#include <numbers>
#include <numeric>
#include <optional>
#include <utility>

#include "engine/base/statistics.h"

namespace fieldscope::piv {
namespace {

struct Levels {
  float darkest;
  float ground;
  float brightest;
};

/// The grey levels around each tile of an image.
class Lighting {
 public:
  explicit Lighting(const Image& image)
      : side_(std::max(std::max(image.columns, image.rows) / 16, 8)),
        tiles_{(image.columns + side_ - 1) / side_, (image.rows + side_ - 1) / side_} {
    for (std::int64_t tile = 0; tile < tiles_.area(); ++tile) {
      const int left = static_cast<int>(tile % tiles_.columns) * side_ - side_ / 2;
      const int top = static_cast<int>(tile / tiles_.columns) * side_ - side_ / 2;
      std::vector<float> values;
      for (int row = std::max(top, 0); row < std::min(top + 2 * side_, image.rows); ++row)
        values.insert(values.end(), &image.values[image.index(std::max(left, 0), row)],
                      &image.values[image.index(std::min(left + 2 * side_, image.columns) - 1, row)] + 1);
      // A few hot or dead pixels do not count.
      const double few = 3.0 / static_cast<double>(values.size());
      levels_.push_back({quantile(values, few), median(values), quantile(values, 1 - few)});
    }
  }

  const Levels& at(int column, int row) const { return levels_[tiles_.index(column / side_, row / side_)]; }

  template <class Measure>
  float typical_high(const Measure& measure) const {
    std::vector<float> values;
    std::ranges::transform(levels_, std::back_inserter(values), measure);
    return quantile(values, 0.75);
  }

 private:
  int side_;
  ImageSize tiles_;
  std::vector<Levels> levels_;
};

float rise_of(const Levels& levels) { return levels.brightest - levels.ground; }

using Blob = std::vector<std::pair<int, int>>;

/// Takes the connected pixels from `above`.
Blob take_blob(Image& above, int column, int row) {
  Blob blob;
  const auto take = [&](int x, int y) {
    if (above.contains(x, y) && std::exchange(above(x, y), 0) > 0) blob.emplace_back(x, y);
  };
  take(column, row);
  for (std::size_t next = 0; next < blob.size();) {
    const auto [x, y] = blob[next++];
    for (const auto& [right, down] : {std::pair{1, 0}, {-1, 0}, {0, 1}, {0, -1}}) take(x + right, y + down);
  }
  return blob;
}

/// A filled ellipse has the area 4 pi sqrt(det covariance).
std::optional<Dot> dot_from(const Blob& blob, const Image& plate, const Lighting& lighting) {
  const auto area = static_cast<double>(blob.size());
  Box box;
  Point mean;
  for (const auto& [x, y] : blob) {
    box.include({1.0 * x, 1.0 * y});
    mean = mean + Point{x / area, y / area};
  }
  double xx = 1.0 / 12;
  double yy = xx;
  double xy = 0;
  for (const auto& [x, y] : blob) {
    xx += (x - mean.x) * (x - mean.x) / area;
    yy += (y - mean.y) * (y - mean.y) / area;
    xy += (x - mean.x) * (y - mean.y) / area;
  }
  const double spread = std::sqrt(xx * yy - xy * xy);
  constexpr int margin = 2;
  const auto left = static_cast<int>(box.min.x) - margin;
  const auto top = static_cast<int>(box.min.y) - margin;
  const auto right = static_cast<int>(box.max.x) + margin;
  const auto bottom = static_cast<int>(box.max.y) + margin;
  if (area < 3 || area < 0.8 * 4 * std::numbers::pi * spread || xx + yy > 3.5 * spread || !plate.contains(left, top) ||
      !plate.contains(right, bottom))
    return {};

  const Levels& levels = lighting.at(static_cast<int>(mean.x), static_cast<int>(mean.y));
  Point sum;
  double weight = 0;
  for (int y = top; y <= bottom; ++y) {
    for (int x = left; x <= right; ++x) {
      const double value = std::max(plate(x, y) - levels.ground - 0.1 * rise_of(levels), 0.0);
      sum = sum + Point{x * value, y * value};
      weight += value;
    }
  }
  return Dot{sum * (1 / weight), std::sqrt(area / std::numbers::pi)};
}

}  // namespace

Image with_bright_marks(Image plate) {
  const Lighting lighting(plate);
  if (lighting.typical_high([](const Levels& levels) { return levels.ground - levels.darkest; }) >
      lighting.typical_high(rise_of)) {
    for (float& value : plate.values) value = -value;
  }
  return plate;
}

std::vector<Dot> find_dots(const Image& plate) {
  const Lighting lighting(plate);
  const float least_rise = 0.25F * lighting.typical_high(rise_of);
  Image above(plate);
  for (int row = 0; row < plate.rows; ++row) {
    for (int column = 0; column < plate.columns; ++column) {
      const Levels& levels = lighting.at(column, row);
      above(column, row) -= levels.ground + 0.4F * std::max(rise_of(levels), least_rise);
    }
  }
  std::vector<Dot> dots;
  std::vector<double> radii;
  for (int row = 0; row < plate.rows; ++row) {
    for (int column = 0; column < plate.columns; ++column) {
      const std::optional<Dot> dot =
          above(column, row) > 0 ? dot_from(take_blob(above, column, row), plate, lighting) : std::nullopt;
      if (!dot) continue;
      dots.push_back(*dot);
      // Weighted by size, or specks would outvote the dots.
      radii.insert(radii.end(), static_cast<std::size_t>(std::min(dot->radius * dot->radius, 100.0)) + 1, dot->radius);
    }
  }
  const double usual = median(radii);
  std::erase_if(dots, [&](const Dot& dot) { return dot.radius < usual / 2 || dot.radius > 2.5 * usual; });
  return dots;
}

double ink_in_ring(const Image& plate, Point centre, double inner_radius, double outer_radius) {
  std::vector<float> values;
  for (auto row = static_cast<int>(centre.y - outer_radius); row <= centre.y + outer_radius; ++row) {
    for (auto column = static_cast<int>(centre.x - outer_radius); column <= centre.x + outer_radius; ++column) {
      const double distance = length(Point{1.0 * column, 1.0 * row} - centre);
      if (distance < inner_radius || distance > outer_radius) continue;
      if (!plate.contains(column, row)) return 0;
      values.push_back(plate(column, row));
    }
  }
  return values.empty()
             ? 0
             : std::reduce(values.begin(), values.end(), 0.0) / static_cast<double>(values.size()) - median(values);
}

}  // namespace fieldscope::piv

#include "engine/piv/method/projection.h"

#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/piv/method/filters.h"

namespace fieldscope::piv {
namespace {

constexpr double half_side = (brick_side - 1) / 2.0;
constexpr Extent3 stencil{{3, 3, 3}};
constexpr int centre = 13;
using Samples = std::array<Point, stencil.size()>;

/// By central differences about the brick's centre.
Quadratic through(const Samples& samples, double Point::* part, double scale, double origin) {
  const auto at = [&](int offset) { return samples.at(centre + offset).*part * scale - origin; };
  const auto slope = [&](int a) { return (at(a) - at(-a)) / 2; };
  const auto curve = [&](int a) { return (at(a) + at(-a)) / 2 - at(0); };
  const auto twist = [&](int a, int b) { return (at(a + b) + at(-a - b) - at(a - b) - at(b - a)) / 4; };
  constexpr int x = 1;
  constexpr int y = 3;
  constexpr int z = 9;
  const auto linear = [&](int a, int b, int c) {
    return static_cast<float>((slope(a) - 2 * curve(a) - twist(a, b) - twist(a, c)) / half_side);
  };
  const auto square = [](double value) { return static_cast<float>(value / (half_side * half_side)); };
  const double at_corner =
      at(0) - slope(x) - slope(y) - slope(z) + curve(x) + curve(y) + curve(z) + twist(x, y) + twist(x, z) + twist(y, z);
  return {static_cast<float>(at_corner),
          linear(x, y, z),
          linear(y, x, z),
          linear(z, x, y),
          square(curve(x)),
          square(curve(y)),
          square(curve(z)),
          square(twist(x, y)),
          square(twist(x, z)),
          square(twist(y, z))};
}

/// Bounds that hold for certain: each term is at its extreme.
double reach_of(const Quadratic& q) {
  const auto h = static_cast<float>(half_side);
  const double slopes = std::abs(q.x + h * (2 * q.xx + q.xy + q.xz)) + std::abs(q.y + h * (2 * q.yy + q.xy + q.yz)) +
                        std::abs(q.z + h * (2 * q.zz + q.xz + q.yz));
  return h * (slopes + h * (std::abs(q.xx) + std::abs(q.yy) + std::abs(q.zz) + std::abs(q.xy) + std::abs(q.xz) +
                            std::abs(q.yz)));
}

double reach_of(const Samples& samples, double Point::* part) {
  return reach_of(through(samples, part, 1, samples[centre].*part));
}

Footprint footprint_of(const Samples& samples, double scale) {
  const auto first = [&](double Point::* part) {
    return static_cast<int>(std::floor((samples[centre].*part - reach_of(samples, part)) * scale - 0.1));
  };
  const auto count = [&](double Point::* part) { return static_cast<int>(2 * reach_of(samples, part) * scale) + 4; };
  const int left = first(&Point::x);
  const int top = first(&Point::y);
  return {through(samples, &Point::x, scale, left),
          through(samples, &Point::y, scale, top),
          left,
          top,
          count(&Point::x),
          count(&Point::y)};
}

/// Voxels that are coarser than pixels would leave pixels between them that none explains.
double scale_for(const std::vector<Samples>& all, const Bricks& bricks, const std::function<Point(Point3)>& pixel_of) {
  const Point3 middle = bricks.voxels.as<double>() * 0.5;
  double pixels_per_voxel = 0;
  for (const Point3 step : {Point3{1, 0, 0}, {0, 1, 0}, {0, 0, 1}})
    pixels_per_voxel = std::max(pixels_per_voxel, length(pixel_of(middle + step) - pixel_of(middle)));
  double scale = pixels_per_voxel > 1.2 ? 1 / pixels_per_voxel : 1;
  for (const Samples& samples : all) {
    for (const auto part : {&Point::x, &Point::y}) {
      if (!(std::abs(samples[centre].*part) + reach_of(samples, part) < 1e6))
        throw InputError("part of the volume is behind the camera, or far outside its calibration");
      scale = std::min(scale, (Footprint::longest_side - 4) / (2 * reach_of(samples, part)));
    }
  }
  return scale;
}

}  // namespace

Projection project_bricks(const Bricks& bricks, ImageSize size, const std::function<Point(Point3)>& pixel_of) {
  std::vector<Samples> all(bricks.count());
  const auto sample_brick = [&](Index brick) {
    for (Index i = 0; i < stencil.size(); ++i)
      all[brick].at(i) = pixel_of(bricks.corner(brick).as<double>() + stencil.place(i).as<double>() * half_side);
  };
  parallel_for(bricks.count(), sample_brick, 64);
  const double scale = scale_for(all, bricks, pixel_of);
  Projection projection{scale, shrunk(size, scale)};
  for (const Samples& samples : all) {
    projection.footprints.push_back(footprint_of(samples, scale));
    if (size.contains(static_cast<int>(samples[centre].x), static_cast<int>(samples[centre].y)))
      projection.seen_share += 1.0 / static_cast<double>(all.size());
  }
  return projection;
}

}  // namespace fieldscope::piv

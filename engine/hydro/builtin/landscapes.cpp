#include "engine/hydro/builtin/landscapes.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include "engine/base/noise.h"

namespace fieldscope::hydro {
namespace {

double bell(double x) { return std::exp(-x * x); }

Raster raster_of(int columns, int rows, double pixel, const std::function<double(Point)>& height) {
  Raster raster{.grid = {columns, rows, {-pixel / 2, (rows - 0.5) * pixel}, {pixel, 0}, {0, -pixel}},
                .name = "Elevation",
                .unit = "m"};
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column)
      raster.values.push_back(static_cast<float>(height(raster.grid.centre(column, row))));
  }
  return raster;
}

}  // namespace

Raster mountain_valley() {
  return raster_of(301, 161, 10, [](Point p) {
    const double course = 800 + 210 * smooth_step(700, 1100, p.x) * std::sin((p.x - 800) / 210) *
                                    (1 - 0.6 * smooth_step(1900, 2600, p.x));
    const double plain = smooth_step(1900, 2700, p.x);
    const double half_width = 150 + 300 * bell((p.x - 430) / 260) + 620 * plain;
    const double across = std::abs(p.y - course) / half_width;
    const double floor = 44 - 0.014 * p.x + 70 * bell(p.x / 110) - 2.5 * bell((p.y - course) / 35);
    const double flank = 1 - std::exp(-0.42 * across * across);
    return floor + (105 - 45 * plain) * flank + (1.6 + 34 * flank) * relief(p, 330) +
           13 * bell(length(p - Point{2480, 930}) / 95);
  });
}

Raster coast_with_bay() {
  return raster_of(217, 153, 25, [](Point p) {
    const double bay = bell((p.y - 2050 - 0.12 * (p.x - 3600)) / 520);
    const double inland = p.x - 3250 - 1050 * bay + 330 * relief(p, 1100);
    const double sea = -32 * (1 - std::exp(std::min(inland, 0.0) / 1100));
    const double land = std::max(inland, 0.0) * 0.008 +
                        85 * smooth_step(0, 1300, inland) * (1 - 0.93 * bay) * (1 + 0.5 * relief(p, 520));
    return sea + land + 58 * bell(length(p - Point{1950, 1150}) / 300) * (1 + 0.3 * relief(p, 260));
  });
}

Raster flood_plain() {
  return raster_of(251, 131, 8, [](Point p) {
    const double course = 520 + 150 * std::sin(p.x / 150) * smooth_step(0, 400, p.x) + 45 * std::sin(p.x / 370);
    const double channel = -2.4 * bell((p.y - course) / 30) + 0.35 * bell((p.y - course) / 75);
    const double terrace = smooth_step(250, 560, std::abs(p.y - 520) + 60 * relief(p, 420));
    return 14 - 0.0022 * p.x + channel + 13 * terrace + (0.55 + 3.5 * terrace) * relief(p, 190);
  });
}

Raster lagoon() {
  return raster_of(351, 251, 40, [](Point p) {
    const Point inlet{6400, 3400};
    const double inland = p.y - inlet.y + 250 * std::sin((p.x - inlet.x) / 2100);
    const double sea = 16 * std::expm1(std::min(inland, 0.0) / 1500);
    const double barrier = 4.5 * bell(inland / 330) * (1 + 0.3 * relief(p, 500));
    const Point from_middle{(p.x - 7000) / 5600, (p.y - 5200) / 3300};
    const double shore =
        smooth_step(0.72, 1.3, length(from_middle) + 0.16 * relief(p, 2300)) * smooth_step(0, 900, inland);
    const double ground = sea + barrier - 0.9 + 0.75 * relief(p, 900) + shore * shore * (17 + 9 * relief(p, 1300));

    // Channels fan out from the inlet, and grow shallower on their way.
    const auto channel = [&](Point end, double width, double last_depth) {
      const Point axis = end - inlet;
      const double along = dot(p - inlet, axis) / dot(axis, axis);
      const double across = cross(axis, p - inlet) / length(axis) -
                            330 * smooth_step(0, 0.3, along) * std::sin(along * length(axis) / 520);
      const double share =
          bell(across / width) * bell(std::min(along, 0.0) * length(axis) / 900) * (1 - smooth_step(0.9, 1.1, along));
      return std::min(ground, std::lerp(ground, std::lerp(-9.0, -last_depth, std::clamp(along, 0.0, 1.0)), share));
    };
    return std::min(
        {channel({7600, 11'000}, 300, 3.5), channel({2900, 6000}, 260, 1.5), channel({11'200, 5900}, 260, 1.5)});
  });
}

Raster estuary() {
  return raster_of(401, 101, 40, [](Point p) {
    const double course = 2000 + 520 * smooth_step(2500, 6000, p.x) * std::sin((p.x - 3000) / 1380);
    const double half_width = 330 + 1500 * (1 - smooth_step(500, 4500, p.x));
    const double across = std::abs(p.y - course) / half_width;
    const double depth = 6 + 4 * (1 - p.x / 16'000) + 3 * bell(p.x / 2000);
    const double bank = smooth_step(0.45, 1.25, across);
    return -depth * (1 - bank) + bank * (2.5 + 14 * smooth_step(1, 4, across) * (1 + 0.7 * relief(p, 1100)));
  });
}

}  // namespace fieldscope::hydro

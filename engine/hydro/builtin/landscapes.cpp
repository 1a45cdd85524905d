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

}  // namespace fieldscope::hydro

#pragma once

#include <optional>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope::hydro {

/// Vectors are along the axes of the plane.
struct Air {
  Vector2<float> wind;               ///< m/s, 10 m above the water
  Vector2<float> pressure_gradient;  ///< Pa/m
  float pressure = 0;                ///< Pa above the normal, which lowers the level outside level boundaries
};

/// The air on a grid at rising times. It is linear between them, and constant before and after.
struct Weather {
  std::vector<double> times;  ///< none if there is no weather
  int columns = 1;
  int rows = 1;
  std::vector<Air> air;             ///< by time, then row, then column
  std::vector<Point> places;        ///< each cell's column and row, within the grid; none if that is a single point
  std::optional<double> wind_drag;  ///< a constant in place of Garratt's law
};

}  // namespace fieldscope::hydro

#pragma once

#include "engine/io/image.h"
#include "engine/piv/calibration/camera.h"

namespace fieldscope::piv {

/// One picture of a plate with a square grid of dots.
struct PlateView {
  double spacing = 1;
  double z = 0;
  /// Of a two-level plate: the Z of the dots in the middle of the squares, less that of the origin's level.
  double second_level = 0;
  /// Where the axes point in the image, roughly. Rows count downwards.
  Point x_direction{1, 0};
  Point y_direction{0, -1};
  /// A pixel near the dot at X = Y = 0. Without it, that dot must be larger than the others or have a frame.
  std::optional<Point> origin;
};

/// Throws an InputError if it finds no grid, or no origin.
std::vector<Mark> find_marks(const Image& image, const PlateView& view);

}  // namespace fieldscope::piv

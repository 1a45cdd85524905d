#pragma once

#include "engine/base/geometry.h"
#include "engine/io/image.h"

namespace fieldscope::piv {

struct Dot {
  Point centre;
  double radius;
};

/// Negates an image whose marks are darker than their ground.
Image with_bright_marks(Image plate);

/// The round bright spots of about the commonest size. The lighting may vary over the image.
std::vector<Dot> find_dots(const Image& plate);

/// How much brighter than its median a ring is on average: a frame drawn around a dot raises this.
double ink_in_ring(const Image& plate, Point centre, double inner_radius, double outer_radius);

}  // namespace fieldscope::piv

#pragma once

#include "engine/base/geometry.h"
#include "engine/io/image.h"

namespace fieldscope::piv {

struct Peak {
  Point centre;
  float height;
};

/// The local maxima above zero, from the brightest down, each placed by a Gaussian through three pixels.
std::vector<Peak> find_peaks(const Image& image);

}  // namespace fieldscope::piv

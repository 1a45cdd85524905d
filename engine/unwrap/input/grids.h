#pragma once

#include "engine/unwrap/input/pairs.h"

namespace fieldscope::unwrap {

/// Throws an InputError unless the pixels of all files coincide. Files on a map may differ in extent.
void require_aligned(const std::vector<Pair>& pairs);

/// The rectangle of pixels that covers all pairs, within the crop.
Grid common_grid(const std::vector<Pair>& pairs, const Shape& crop);

/// ROI_PAC and GMTSAR often do not say so. Pixels this small cannot be metres.
bool looks_like_degrees(const Grid& grid);

Grid multilooked(Grid grid, const InputSettings& settings);

}  // namespace fieldscope::unwrap

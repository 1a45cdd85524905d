#pragma once

#include "engine/unwrap/method/components.h"

namespace fieldscope::unwrap {

/// All are NaN where the input is masked.
struct Solution {
  SharedRaster phase;        ///< the input's, plus whole cycles
  SharedRaster components;   ///< NaN for a pixel of none
  SharedRaster reliability;  ///< from 0 to 1; a pixel of a component has over 0.5
  Index labelled_pixels = 0;
};

/// Repairs the weak parts of the unwrapped guide, and gives each input pixel the cycle that is nearest to it.
Solution snap_to_guide(const Signal& signal, const Merger& merger, const Components& components);

/// For watching: each pixel's group, and its unwrapped guide phase.
void draw_groups(const Signal& signal, const Merger& merger, float* groups, float* phase);

}  // namespace fieldscope::unwrap

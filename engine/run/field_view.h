#pragma once

#include <cmath>
#include <limits>

#include "engine/compute/portable.h"
#include "engine/run/sampler.h"

namespace fieldscope {

inline constexpr float nothing = std::numeric_limits<float>::quiet_NaN();

/// A field, and the field that lifts and hides it. Both lie on the same cells, nodes or pixels.
struct FieldView {
  const float* values;
  const float* heights;

  FS_HOST_DEVICE Texel operator[](Index i) const {
    const Texel texel{values[i], heights == nullptr ? 0 : heights[i]};
    return std::isnan(texel.value + texel.height) ? Texel{nothing, nothing} : texel;
  }
};

/// From the least to the greatest finite value, unless the palette has a range of its own. Waits for the result.
Range range_of(const Executor& exec, const FieldView& field, std::size_t count, Palette palette);

}  // namespace fieldscope

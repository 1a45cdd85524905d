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

/// Null values if the field, or the one that lifts it, is missing. Heights that lie elsewhere are left out.
FieldView view_of(const Scene& scene, const Frame& frame, const Field& field);

/// The part of a layered field that is one stratum's, or else the whole field.
FieldView view_of(const Scene& scene, const Frame& frame, const Field& field, int stratum);

/// The heights of the backdrop that lies on the same mesh as a field, or null.
const Field* ground_under(const Scene& scene, const Field& field);

/// From the least to the greatest finite value, unless the palette has a range of its own. Waits for the result.
/// A layered field has `count` values in each of its `strata`.
Range range_of(const Executor& exec, const FieldView& field, std::size_t count, Palette palette,
               std::size_t strata = 1);

}  // namespace fieldscope

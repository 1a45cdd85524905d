#pragma once

// What is worked out about a whole field before rays are cast through it.

#include <array>
#include <optional>
#include <span>

#include "engine/run/volume/rays.h"
#include "engine/run/volume/renderer.h"

namespace fieldscope::volume {

struct VectorView {
  std::array<const float*, 3> components;

  FS_HOST_DEVICE Float3 operator[](Index i) const { return {components[0][i], components[1][i], components[2][i]}; }
};

/// Nothing unless there are three components, and the frame has them all.
std::optional<VectorView> vectors_in(const Frame& frame, std::span<const Field> components, std::size_t count);

FieldSummary summarise(const Executor& exec, const float* values, Index count, Palette palette);

/// The length that this share of the vectors stays under. Zero if none has a length.
float typical_magnitude(const Executor& exec, const VectorView& vectors, Index count, double share);

/// The ranges for `Bricks`.
Buffer<Range> brick_ranges(const Executor& exec, const float* values, Extent3 extent);

}  // namespace fieldscope::volume

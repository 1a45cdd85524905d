#pragma once

#include "engine/run/field_view.h"

namespace fieldscope {

/// The part of the `Sampler` that is for dots. Queues the work that fills `image`. Where dots overlap, the last shows.
void sample_dots(const Executor& exec, const DotLayer& dots, const Frame& frame, const float* values,
                 FieldImage& image);

}  // namespace fieldscope

#pragma once

#include <span>

#include "engine/piv/method/device_image.h"
#include "engine/piv/method/memory_plan.h"
#include "engine/piv/method/options.h"
#include "engine/piv/method/projection.h"
#include "engine/piv/method/sparse_volume.h"

namespace fieldscope::piv {

/// What one camera saw, and where it sees each brick.
struct Sight {
  ImageView image;
  const Footprint* footprints;
};

/// The multiplicative first guess: the geometric mean of what the cameras see, where each sees more than `faintest`.
SparseVolume first_guess(const Executor& exec, const Bricks& bricks, std::span<const Sight> sights, float faintest,
                         const MemoryPlan& memory);

}  // namespace fieldscope::piv

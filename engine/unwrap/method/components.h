#pragma once

#include "engine/unwrap/method/merger.h"

namespace fieldscope::unwrap {

/// Groups whose regions can be trusted to match, numbered from 1 by falling size.
struct Components {
  Buffer<int> of_region;  ///< 0 for a region of none
  int count;
};

/// The present groups that have at least `least_size` pixels.
Components number_groups(const Merger& merger, int least_size);

}  // namespace fieldscope::unwrap

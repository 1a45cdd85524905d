#pragma once

#include "engine/base/log.h"
#include "engine/unwrap/input/stack.h"
#include "engine/unwrap/method/interferogram.h"

namespace fieldscope::unwrap {

/// A pair's values on the grid of the results, with its mask file applied. What was assumed goes to the log.
Interferogram read_pair(const Stack& stack, const Pair& pair, const InputSettings& settings, Log& log);

}  // namespace fieldscope::unwrap

#pragma once

#include "engine/base/log.h"
#include "engine/unwrap/input/stack.h"
#include "engine/unwrap/method/interferogram.h"

namespace fieldscope::unwrap {

/// A pair's values on the grid of the results, with its mask file applied. What was assumed goes to the log.
Interferogram read_pair(const Stack& stack, const Pair& pair, const InputSettings& settings, Log& log);

/// Throws what `read_pair` would, as far as a sample of the lines shows it.
void check_values(const Stack& stack, const Pair& pair, const InputSettings& settings);

/// The main memory that `read_pair` needs for whole files at their full resolution, besides its result.
std::size_t bytes_before_looks(const Stack& stack, const Pair& pair);

}  // namespace fieldscope::unwrap

#pragma once

#include "engine/run/solver.h"

namespace fieldscope::unwrap {

/// Unwraps each pair while the next is read and the one before is written, and then checks the stack.
std::unique_ptr<Solver> start_pipeline(const Case& the_case, const RunContext& context);

}  // namespace fieldscope::unwrap

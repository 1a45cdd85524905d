#pragma once

#include "engine/run/solver.h"

namespace fieldscope::piv {

/// Calibrates, and then takes each pair from its files to its vectors.
std::unique_ptr<Solver> start_pipeline(const Case& the_case, const RunContext& context);

}  // namespace fieldscope::piv

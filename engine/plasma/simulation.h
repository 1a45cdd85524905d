#pragma once

#include "engine/run/solver.h"

namespace fieldscope::plasma {

std::unique_ptr<Solver> start_simulation(const Case& the_case, const RunContext& context);

}  // namespace fieldscope::plasma

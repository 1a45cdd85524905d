#pragma once

#include <memory>

#include "engine/run/solver.h"

namespace fieldscope::hydro {

std::unique_ptr<Solver> start_simulation(const Case& the_case, const RunContext& context);

}  // namespace fieldscope::hydro

#pragma once

#include "engine/run/solver.h"

namespace fieldscope::unwrap {

const SolverType& solver_type();

}  // namespace fieldscope::unwrap

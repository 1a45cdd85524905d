#pragma once

#include "engine/run/solver.h"

namespace fieldscope::plasma {

const SolverType& solver_type();

}  // namespace fieldscope::plasma

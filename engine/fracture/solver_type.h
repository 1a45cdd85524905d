#pragma once

#include "engine/run/solver.h"

namespace fieldscope::fracture {

const SolverType& solver_type();

}  // namespace fieldscope::fracture

#pragma once

#include "engine/run/solver.h"

namespace fieldscope::piv {

const SolverType& solver_type();

}  // namespace fieldscope::piv

#pragma once

#include "engine/run/solver.h"

namespace fieldscope::hydro {

const SolverType& solver_type();

}  // namespace fieldscope::hydro

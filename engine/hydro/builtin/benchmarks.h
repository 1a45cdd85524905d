#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::hydro {

std::vector<Benchmark> benchmarks();

}  // namespace fieldscope::hydro

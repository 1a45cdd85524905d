#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::piv {

std::vector<Benchmark> benchmarks();

}  // namespace fieldscope::piv

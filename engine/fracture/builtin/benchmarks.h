#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::fracture {

std::vector<Benchmark> benchmarks();

}  // namespace fieldscope::fracture

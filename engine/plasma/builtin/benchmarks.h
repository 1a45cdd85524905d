#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::plasma {

std::vector<Benchmark> benchmarks();

}  // namespace fieldscope::plasma

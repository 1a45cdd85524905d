#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::unwrap {

std::vector<Benchmark> benchmarks();

}  // namespace fieldscope::unwrap

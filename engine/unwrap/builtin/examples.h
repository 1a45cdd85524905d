#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::unwrap {

std::vector<Example> examples();

}  // namespace fieldscope::unwrap

#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::fracture {

std::vector<Example> examples();

}  // namespace fieldscope::fracture

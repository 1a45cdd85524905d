#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::plasma {

std::vector<Example> examples();

}  // namespace fieldscope::plasma

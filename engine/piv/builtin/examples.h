#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::piv {

std::vector<Example> examples();

}  // namespace fieldscope::piv

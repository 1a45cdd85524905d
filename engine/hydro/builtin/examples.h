#pragma once

#include <vector>

#include "engine/run/solver.h"

namespace fieldscope::hydro {

std::vector<Example> examples();

}  // namespace fieldscope::hydro

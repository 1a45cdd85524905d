#pragma once

#include "engine/run/solver.h"

namespace fieldscope::piv {

/// Shows the camera images before and after cleaning, or the plate with the misfit of each mark.
std::unique_ptr<Previewer> make_previewer();

}  // namespace fieldscope::piv

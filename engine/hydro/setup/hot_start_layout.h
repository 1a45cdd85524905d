#pragma once

#include "engine/hydro/setup/setup.h"

namespace fieldscope::hydro {

/// Reads the case's hot start, after the forcing and the tracers, and notes what it brings.
void lay_hot_start(const Settings& settings, Setup& setup);

}  // namespace fieldscope::hydro

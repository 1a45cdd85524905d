#pragma once

#include "engine/hydro/setup/setup.h"
#include "engine/run/solver.h"

namespace fieldscope::hydro {

/// Saves the mesh in the coordinates of the case, with every boundary that is not a wall marked as open.
Export mesh_export(const Setup& setup);

}  // namespace fieldscope::hydro

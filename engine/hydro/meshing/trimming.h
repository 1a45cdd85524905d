#pragma once

#include "engine/hydro/meshing/meshing.h"

namespace fieldscope::hydro::meshing {

/// Takes slivers off the edge of a mesh of triangles, and leaves no node at which land touches land. This closes
/// channels that are much narrower than a cell; the water behind them goes too, unless the settings name it.
void trim_slivers(Mesh& mesh, const Meshing& meshing);

}  // namespace fieldscope::hydro::meshing

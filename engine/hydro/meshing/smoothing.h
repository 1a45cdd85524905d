#pragma once

#include "engine/hydro/meshing/size_field.h"
#include "engine/io/mesh.h"

namespace fieldscope::hydro::meshing {

/// Moves the inner nodes of imperfect triangles, such as those along a seam. A move must improve the worst cell at its
/// node, and may not shrink a cell that is already small, as that would shorten the time step.
void smooth(Mesh& mesh, const SizeField& sizes);

}  // namespace fieldscope::hydro::meshing

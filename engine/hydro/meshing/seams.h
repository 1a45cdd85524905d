#pragma once

#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope::hydro::meshing {

/// One mesh from those of the pieces, which have the same nodes to the bit where they meet.
Mesh joined_at_seams(std::vector<Mesh> meshes);

}  // namespace fieldscope::hydro::meshing

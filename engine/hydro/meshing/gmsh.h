#pragma once

#include <filesystem>

#include "engine/hydro/meshing/sizing.h"

namespace fieldscope::hydro::meshing {

/// Throws an InputError that says how to install it.
std::filesystem::path find_gmsh();

/// Has the Gmsh program fill a region with triangles. Each side of the region becomes one edge.
/// A large region is meshed in pieces, by several Gmsh at once.
Mesh triangulate_with_gmsh(const Region& region, const Sizing& sizing, const StageHandler& stage);

}  // namespace fieldscope::hydro::meshing

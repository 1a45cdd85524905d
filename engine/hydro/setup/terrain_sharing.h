#pragma once

#include <memory>

#include "engine/hydro/setup/terrain.h"

namespace fieldscope::hydro {

/// As `load_terrain`, unless a preview or a run still holds a terrain of the same settings and unchanged files. Either
/// way these files go on the input trail. A terrain is forgotten when its last holder lets go.
std::shared_ptr<const Terrain> shared_terrain(
    const InputSettings& input, MeshSettings meshing, const StageHandler& stage,
    const SizeCheck& approve = [](std::size_t) {});

}  // namespace fieldscope::hydro

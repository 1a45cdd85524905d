#pragma once

#include <vector>

#include "engine/base/log.h"
#include "engine/hydro/meshing/mesh_settings.h"
#include "engine/io/mesh.h"
#include "engine/io/projection.h"

namespace fieldscope::hydro {

struct GeneratedMesh {
  Mesh mesh;              ///< tidy, on the plane, with elevations in metres and the marks of the terrain's mesh
  Projection projection;  ///< from the terrain's coordinates
  std::vector<LogEntry> notes;
};

/// The same settings and files give the same mesh.
GeneratedMesh generate_mesh(const InputSettings& terrain, const MeshSettings& settings, const StageHandler& stage,
                            const SizeCheck& approve);

}  // namespace fieldscope::hydro

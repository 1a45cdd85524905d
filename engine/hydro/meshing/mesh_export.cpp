#include "engine/hydro/meshing/mesh_export.h"

#include "engine/io/mesh_file.h"

namespace fieldscope::hydro {

Export mesh_export(const Setup& setup) {
  const std::shared_ptr<const Mesh>& mesh = setup.model.mesh;
  std::vector<MeshBoundary> marks;
  for (const Boundary& boundary : setup.model.boundaries) {
    MeshBoundary& mark = marks.emplace_back(MeshBoundary{.name = boundary.name, .open = true});
    for (const auto [cell, side] : boundary.sides) mark.edges.push_back(mesh->cells[cell].side(side));
  }
  const auto write = [mesh, marks, projection = setup.projection](const std::filesystem::path& file) {
    Mesh copy = *mesh;
    copy.boundaries = marks;
    projection.from_plane(copy.nodes);
    write_mesh(file, copy);
  };
  return {"mesh", writable_mesh_extensions(), write};
}

}  // namespace fieldscope::hydro

#include <algorithm>

#include "engine/io/gmsh_file.h"
#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {

Mesh read_gmsh(const std::filesystem::path& file) {
  const auto [source, groups] = read_gmsh_file(file, 2);
  Mesh mesh;
  for (const Point3& node : source.nodes) {
    mesh.nodes.push_back({node.x, node.y});
    mesh.heights.push_back(node.z);
  }
  for (std::size_t element = 0; element < source.elements.size(); ++element) {
    if (source.topology(element).dimension != 2) continue;
    std::ranges::copy(source.corners_of(element), mesh.cells.emplace_back().nodes.begin());
  }
  for (const auto& [physical, group] : groups) {
    if (physical.dimension != 1) continue;
    mesh.boundaries.push_back({group.name});
    for (const std::int32_t line : group.elements) {
      const auto ends = source.corners_of(line);
      mesh.boundaries.back().edges.push_back({ends[0], ends[1]});
    }
  }
  return mesh;
}

}  // namespace fieldscope

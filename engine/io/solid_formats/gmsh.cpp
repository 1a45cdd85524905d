#include <algorithm>
#include <array>
#include <ranges>

#include "engine/io/gmsh_file.h"
#include "engine/io/solid_formats/readers.h"

namespace fieldscope {

SolidMesh read_gmsh_solid(const std::filesystem::path& file) {
  auto [mesh, groups] = read_gmsh_file(file, 3);
  // Each dimension has its own tags and names. The highest keeps one that several use.
  constexpr std::array prefixes{"point_", "curve_", "surface_", "volume_"};
  for (auto& [physical, group] : groups | std::views::reverse) {
    if (group.elements.empty()) continue;
    if (std::ranges::count(mesh.groups, group.name, &ElementGroup::name) > 0)
      group.name.insert(0, prefixes[physical.dimension]);
    mesh.groups.push_back(std::move(group));
  }
  std::ranges::reverse(mesh.groups);
  return solid_from(std::move(mesh), file);
}

}  // namespace fieldscope

#include "engine/io/element_mesh.h"

namespace fieldscope {

const ShapeTopology& topology_of(ElementShape shape) {
  constexpr std::int32_t x = no_corner;
  static const std::array<ShapeTopology, 9> topologies{{
      {0, 1, {}},
      {1, 2, {}},
      {2, 3, {{0, 1, x, x}, {1, 2, x, x}, {2, 0, x, x}}},
      {2, 4, {{0, 1, x, x}, {1, 2, x, x}, {2, 3, x, x}, {3, 0, x, x}}},
      {3, 4, {{0, 1, 3, x}, {1, 2, 3, x}, {0, 3, 2, x}, {0, 2, 1, x}}},
      {3, 5, {{0, 1, 4, x}, {1, 2, 4, x}, {2, 3, 4, x}, {3, 0, 4, x}, {0, 3, 2, 1}}},
      {3, 6, {{0, 1, 4, 3}, {1, 2, 5, 4}, {0, 3, 5, 2}, {0, 2, 1, x}, {3, 4, 5, x}}},
      {3, 8, {{0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {0, 4, 7, 3}, {0, 3, 2, 1}, {4, 5, 6, 7}}},
      {3, 1, {}},
  }};
  return topologies[static_cast<std::size_t>(shape)];
}

void ElementMesh::list_side(std::size_t element, std::size_t side, std::vector<std::int32_t>& corners) const {
  if (nodes_of(element).empty() || side >= topology(element).sides.size()) return;
  for (const std::int32_t corner : topology(element).sides[side]) {
    if (corner != no_corner) corners.push_back(nodes_of(element)[corner]);
  }
}

std::int32_t ElementMesh::add_element(std::int64_t number, ElementShape shape,
                                      std::span<const std::int32_t> its_nodes) {
  elements.push_back({number, connectivity.size(), static_cast<std::uint32_t>(its_nodes.size()), shape});
  connectivity.insert(connectivity.end(), its_nodes.begin(), its_nodes.end());
  return static_cast<std::int32_t>(elements.size() - 1);
}

}  // namespace fieldscope

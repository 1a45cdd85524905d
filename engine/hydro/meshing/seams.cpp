#include "engine/hydro/meshing/seams.h"

#include <map>
#include <ranges>
#include <utility>

#include "engine/base/parallel.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro::meshing {
namespace {

std::vector<bool> nodes_on_edge(const Mesh& mesh) {
  std::vector<bool> on_edge(mesh.nodes.size());
  for (const auto [cell, side] : outer_sides(mesh, find_neighbours(mesh)))
    on_edge[mesh.cells[cell].corner(side)] = true;
  return on_edge;
}

}  // namespace

Mesh joined_at_seams(std::vector<Mesh> meshes) {
  std::vector<std::vector<bool>> on_edge(meshes.size());
  parallel_for(meshes.size(), [&](std::size_t i) { on_edge[i] = nodes_on_edge(meshes[i]); }, 1);

  Mesh whole;
  std::map<std::pair<double, double>, std::int32_t> edge_nodes;
  for (auto [mesh, is_on_edge] : std::views::zip(meshes, on_edge)) {
    std::vector<std::int32_t> renumbered;
    for (const auto [index, node] : std::views::enumerate(mesh.nodes)) {
      const auto fresh = static_cast<std::int32_t>(whole.nodes.size());
      renumbered.push_back(is_on_edge[index] ? edge_nodes.try_emplace({node.x, node.y}, fresh).first->second : fresh);
      if (renumbered.back() == fresh) whole.nodes.push_back(node);
    }
    for (const auto& [nodes] : std::exchange(mesh, {}).cells)
      whole.cells.push_back({{renumbered[nodes[0]], renumbered[nodes[1]], renumbered[nodes[2]], Cell::no_node}});
  }
  whole.heights.resize(whole.nodes.size());
  return whole;
}

}  // namespace fieldscope::hydro::meshing

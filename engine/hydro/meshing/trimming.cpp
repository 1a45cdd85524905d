#include "engine/hydro/meshing/trimming.h"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {
namespace {

constexpr double least_quality = 0.5;
constexpr std::int32_t cells_of_a_bay = 20;  // fewer are a mere notch in the coast

/// The cells around a node that can be reached from `start` without leaving it.
std::set<std::int32_t> fan_of(std::int32_t start, std::span<const std::int32_t> around, const Neighbours& neighbours) {
  std::set fan{start};
  for (std::vector due{start}; !due.empty();) {
    const std::int32_t cell = due.back();
    due.pop_back();
    for (const std::int32_t other : neighbours[cell]) {
      if (std::ranges::binary_search(around, other) && fan.insert(other).second) due.push_back(other);
    }
  }
  return fan;
}

/// Slivers first. Without any, all but the largest fan at each node that two stretches of the edge pass through.
std::set<std::int32_t> cells_to_trim(const Mesh& mesh, const Neighbours& neighbours) {
  std::set<std::int32_t> trimmed;
  std::map<std::int32_t, std::vector<std::int32_t>> leaving;
  for (const auto [cell, side] : outer_sides(mesh, neighbours)) {
    if (mesh.quality(mesh.cells[cell]) < least_quality) trimmed.insert(cell);
    leaving[mesh.cells[cell].corner(side)].push_back(cell);
  }
  if (!trimmed.empty()) return trimmed;
  const CellsAroundNodes around(mesh);
  for (const auto& [node, starts] : leaving) {
    if (starts.size() < 2) continue;
    std::vector<std::set<std::int32_t>> fans;
    for (const std::int32_t start : starts) fans.push_back(fan_of(start, around.of(node), neighbours));
    fans.erase(std::ranges::max_element(fans, {}, &std::set<std::int32_t>::size));
    for (auto& fan : fans) trimmed.merge(fan);
  }
  return trimmed;
}

template <class T, class Test>
void erase_at(std::vector<T>& values, const Test& goes) {
  std::erase_if(values, [&](const T& value) { return goes(static_cast<std::int32_t>(&value - values.data())); });
}

/// `origins` tells for each cell which part it was in before the trimming.
void drop_what_is_cut_off(Mesh& mesh, const std::vector<std::int32_t>& origins, const Meshing& meshing) {
  const std::vector parts = connected_parts(find_neighbours(mesh));
  std::map<std::int32_t, std::int32_t> sizes;
  for (const std::int32_t part : parts) ++sizes[part];
  std::map<std::int32_t, std::int32_t> largest;
  for (const auto [part, size] : sizes) {
    std::int32_t& best = largest.emplace(origins[part], part).first->second;
    if (size > sizes[best]) best = part;
  }
  std::set<std::int32_t> kept;
  for (const auto [origin, part] : largest) kept.insert(part);
  for (const Point place : meshing.on_plane(meshing.settings.waters))
    kept.insert(parts[nearest_cell(mesh, place).cell]);

  std::erase_if(sizes, [&](const auto& entry) { return kept.contains(entry.first); });
  const auto lost = std::ranges::max_element(sizes, {}, [](const auto& entry) { return entry.second; });
  if (lost != sizes.end() && lost->second >= cells_of_a_bay) {
    meshing.notes.push_back(
        {Severity::warning,
         fmt::format(
             "Water near {} is left out, {} cells of it: the way there is too narrow for the cells. To keep it, "
             "refine that channel.",
             meshing.describe(mesh.centroid(mesh.cells[lost->first])), format_count(lost->second))});
  }
  erase_at(mesh.cells, [&](std::int32_t cell) { return !kept.contains(parts[cell]); });
}

}  // namespace

void trim_slivers(Mesh& mesh, const Meshing& meshing) {
  Neighbours neighbours = find_neighbours(mesh);
  std::vector origins = connected_parts(neighbours);
  for (std::set trimmed = cells_to_trim(mesh, neighbours); !trimmed.empty();
       trimmed = cells_to_trim(mesh, neighbours)) {
    meshing.stage("Trimming the edge");
    const auto goes = [&](std::int32_t cell) { return trimmed.contains(cell); };
    erase_at(mesh.cells, goes);
    erase_at(origins, goes);
    neighbours = find_neighbours(mesh);
  }
  if (mesh.cells.empty()) throw InputError("the water is too narrow for cells of this size", "mesh.size");
  drop_what_is_cut_off(mesh, origins, meshing);
  tidy_mesh(mesh);
}

}  // namespace fieldscope::hydro

#include "engine/hydro/meshing/trimming.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr double least_quality = 0.5;
constexpr std::int32_t cells_of_a_bay = 20;  // fewer are a mere notch in the coast

/// Marks cells as removed, and cuts their ties in `neighbours`.
class Trimmer {
 public:
  Trimmer(const Mesh& mesh, Neighbours& neighbours)
      : removed(mesh.cells.size()), mesh_(mesh), neighbours_(neighbours), around_(mesh), on_edge_(mesh.nodes.size()) {
    for (const auto [cell, side] : outer_sides(mesh, neighbours)) expose(mesh.cells[cell].corner(side));
    while (!may_be_pinched_.empty()) {
      while (!may_have_slivers_.empty())
        remove_slivers_at(may_have_slivers_.extract(may_have_slivers_.begin()).value());
      part_fans_at(may_be_pinched_.extract(may_be_pinched_.begin()).value());
    }
  }

  std::vector<bool> removed;

 private:
  using Fan = std::set<std::int32_t>;

  void expose(std::int32_t node) {
    on_edge_[node] = true;
    may_have_slivers_.insert(node);
    may_be_pinched_.insert(node);
  }

  void remove(std::int32_t cell) {
    removed[cell] = true;
    for (int k = 0; k < 3; ++k) {
      expose(mesh_.cells[cell].nodes[k]);
      if (const std::int32_t other = std::exchange(neighbours_[cell][k], no_cell); other != no_cell)
        std::ranges::replace(neighbours_[other], cell, no_cell);
    }
  }

  /// Two nodes on the edge are the ends of an outer side, or the banks of a throat.
  void remove_slivers_at(std::int32_t node) {
    for (const std::int32_t index : around_.of(node)) {
      const Cell& cell = mesh_.cells[index];
      const auto exposed =
          std::count_if(cell.nodes.begin(), cell.nodes.begin() + 3, [&](auto each) { return on_edge_[each]; });
      if (!removed[index] && exposed >= 2 && mesh_.quality(cell) < least_quality) remove(index);
    }
  }

  /// Of the fans of cells that meet only in this node, the largest stays.
  void part_fans_at(std::int32_t node) {
    Fan rest;
    std::ranges::copy_if(around_.of(node), std::inserter(rest, rest.end()), [&](auto cell) { return !removed[cell]; });
    Fan largest;
    while (!rest.empty()) {
      Fan fan;
      move_fan(*rest.begin(), rest, fan);
      if (fan.size() > largest.size()) fan.swap(largest);
      for (const std::int32_t cell : fan) remove(cell);
    }
  }

  void move_fan(std::int32_t cell, Fan& from, Fan& to) const {
    if (from.erase(cell) == 0) return;
    to.insert(cell);
    for (const std::int32_t other : neighbours_[cell]) move_fan(other, from, to);
  }

  const Mesh& mesh_;
  Neighbours& neighbours_;
  CellsAroundNodes around_;
  std::vector<bool> on_edge_;
  std::set<std::int32_t> may_have_slivers_;
  std::set<std::int32_t> may_be_pinched_;
};

/// The numbers of cells in parts of a mesh, which go by their first cells.
using PartSizes = std::map<std::int32_t, std::int32_t>;

/// `origins` tells for each cell which part it was in before the trimming.
std::set<std::int32_t> largest_of_each_origin(const PartSizes& sizes, const std::vector<std::int32_t>& origins) {
  std::map<std::int32_t, std::int32_t> largest;
  for (const auto& [part, size] : sizes) {
    std::int32_t& best = largest.emplace(origins[part], part).first->second;
    if (size > sizes.at(best)) best = part;
  }
  std::set<std::int32_t> parts;
  for (const auto [origin, part] : largest) parts.insert(part);
  return parts;
}

void warn_of_lost_bay(const Mesh& mesh, const PartSizes& lost, const Meshing& meshing) {
  const auto largest = std::ranges::max_element(lost, {}, &PartSizes::value_type::second);
  if (largest == lost.end() || largest->second < cells_of_a_bay) return;
  meshing.notes.push_back(
      {Severity::warning,
       fmt::format("Water near {} is left out, {} cells of it: the way there is too narrow for the cells. To keep it, "
                   "refine that channel.",
                   meshing.describe(mesh.centroid(mesh.cells[largest->first])), format_count(largest->second))});
}

}  // namespace

void trim_slivers(Mesh& mesh, const Meshing& meshing) {
  meshing.stage("Trimming the edge");
  Neighbours neighbours = find_neighbours(mesh);
  const std::vector origins = connected_parts(neighbours);
  std::vector stays = Trimmer(mesh, neighbours).removed;
  stays.flip();
  const std::vector parts = connected_parts(neighbours);
  PartSizes sizes;
  for (const std::int32_t part : parts) {
    if (stays[part]) ++sizes[part];
  }
  if (sizes.empty()) throw InputError("the water is too narrow for cells of this size", "mesh.size");

  std::set kept = largest_of_each_origin(sizes, origins);
  for (const Point place : meshing.on_plane(meshing.settings.waters))
    kept.insert(parts[nearest_cell(mesh, place, stays).cell]);
  for (const std::int32_t part : kept) sizes.erase(part);
  warn_of_lost_bay(mesh, sizes, meshing);
  std::vector<Cell> cells;
  for (std::size_t cell = 0; cell < parts.size(); ++cell) {
    if (kept.contains(parts[cell])) cells.push_back(mesh.cells[cell]);
  }
  mesh.cells = std::move(cells);
  tidy_mesh(mesh);
}

}  // namespace fieldscope::hydro::meshing

#include "engine/hydro/setup/boundaries.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace fieldscope::hydro {
namespace {

constexpr int no_owner = -1;

std::string mark_of(const BoundarySettings& settings) {
  constexpr std::array compass{"west", "east", "south", "north"};
  return settings.where == Place::marked ? settings.mark
                                         : compass[static_cast<int>(settings.where) - static_cast<int>(Place::west)];
}

std::string describe(const Boundary& boundary, const Mesh& mesh) {
  double width = 0;
  double lowest = std::numeric_limits<double>::infinity();
  for (const auto [cell, side] : boundary.sides) {
    const auto [from, to] = mesh.cells[cell].side(side);
    width += length(mesh.nodes[to] - mesh.nodes[from]);
    lowest = std::min({lowest, mesh.heights[from], mesh.heights[to]});
  }
  return fmt::format("Boundary {} is {:.6g} m long, and its lowest bed is at {:.5g} m.", boundary.name, width,
                     lowest + 0);
}

void note_short_series(const Boundary& boundary, double end_time, std::vector<LogEntry>& notes) {
  const Series& series = boundary.forcing;
  if (series.size() < 2 || (series.front().time <= 0 && series.back().time >= end_time)) return;
  notes.push_back(
      {Severity::warning,
       fmt::format(
           "The series of boundary {} covers {:.10g} to {:.10g} s. Outside that time its first or last value holds.",
           boundary.name, series.front().time, series.back().time)});
}

}  // namespace

BoundaryLayout::BoundaryLayout(const Terrain& terrain)
    : terrain_(terrain), sides_(outer_sides(*terrain.mesh, *terrain.neighbours)), owners_(sides_.size(), no_owner) {
  for (const MeshBoundary& mark : terrain.mesh->boundaries) {
    if (mark.open) take(along(mark), {mark.name, BoundaryType::open});
  }
  from_file_ = boundaries_.size();
}

void BoundaryLayout::add(const BoundarySettings& settings, const std::string& key) {
  const bool by_region = settings.where == Place::region;
  const char* selector = settings.where == Place::marked ? ".mark" : ".where";
  const Selection selection = blaming(key + (by_region ? ".region" : selector), [&] {
    const Selection found = by_region ? within(on_plane(settings.region, terrain_)) : marked(mark_of(settings));
    if (found.empty()) throw InputError("this takes none of the mesh's outer edges; " + extent_hint(terrain_));
    return found;
  });
  take(selection,
       {settings.name, settings.type, settings.type == BoundaryType::level ? settings.level : settings.discharge});
}

std::vector<Boundary> BoundaryLayout::finish(double end_time, std::vector<LogEntry>& notes) {
  for (std::size_t side = 0; side < sides_.size(); ++side) {
    if (owners_[side] != no_owner) boundaries_[owners_[side]].sides.push_back(sides_[side]);
  }
  for (std::size_t index = 0; index < boundaries_.size(); ++index) {
    const Boundary& boundary = boundaries_[index];
    if (index >= from_file_ && boundary.sides.empty()) {
      throw InputError(fmt::format("later boundaries take all the edges of '{}'", boundary.name));
    }
    if (!boundary.sides.empty()) notes.push_back({Severity::note, describe(boundary, *terrain_.mesh)});
    if (index < from_file_ && !boundary.sides.empty()) {
      notes.push_back({Severity::note, fmt::format("The mesh marks {} as open, so waves leave there.", boundary.name)});
    }
    note_short_series(boundary, end_time, notes);
  }
  std::erase_if(boundaries_,
                [](const Boundary& boundary) { return boundary.sides.empty() || boundary.type == BoundaryType::wall; });
  return std::move(boundaries_);
}

BoundaryLayout::Selection BoundaryLayout::within(const Shape& region) const {
  const Mesh& mesh = *terrain_.mesh;
  Selection selection;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    const auto [from, to] = mesh.cells[sides_[i].cell].side(sides_[i].side);
    if (region.contains((mesh.nodes[from] + mesh.nodes[to]) * 0.5)) selection.push_back(i);
  }
  return selection;
}

BoundaryLayout::Selection BoundaryLayout::along(const MeshBoundary& mark) const {
  const std::set edges(mark.edges.begin(), mark.edges.end());
  Selection selection;
  for (std::size_t i = 0; i < sides_.size(); ++i) {
    const auto [from, to] = terrain_.mesh->cells[sides_[i].cell].side(sides_[i].side);
    if (edges.contains({from, to}) || edges.contains({to, from})) selection.push_back(i);
  }
  return selection;
}

BoundaryLayout::Selection BoundaryLayout::marked(const std::string& name) const {
  std::vector<std::string> names;
  for (const MeshBoundary& mark : terrain_.mesh->boundaries) {
    if (names.emplace_back(mark.name) == name) return along(mark);
  }
  throw InputError(fmt::format("the mesh has no straight side or mark '{}'; use a region{}", name,
                               names.empty() ? "" : ", or one of " + joined(names)));
}

void BoundaryLayout::take(const Selection& selection, Boundary boundary) {
  for (const std::size_t side : selection) owners_[side] = static_cast<int>(boundaries_.size());
  boundaries_.push_back(std::move(boundary));
}

}  // namespace fieldscope::hydro

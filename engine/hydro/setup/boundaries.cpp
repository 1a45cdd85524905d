#include "engine/hydro/setup/boundaries.h"

#include <algorithm>
#include <array>
#include <limits>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/hydro/setup/mesh_lines.h"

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

}  // namespace

bool note_coverage(const std::string& subject, double first, double last, double end_time,
                   std::vector<LogEntry>& notes) {
  if (first <= 0 && last >= end_time) return false;
  notes.push_back({Severity::warning,
                   fmt::format("{} covers {:.10g} to {:.10g} s. Outside that time its first or last value holds.",
                               subject, first, last)});
  return true;
}

BoundaryLayout::BoundaryLayout(const Terrain& terrain, std::optional<double> still_level)
    : terrain_(terrain),
      still_level_(still_level),
      sides_(outer_sides(*terrain.mesh, *terrain.neighbours)),
      owners_(sides_.size(), no_owner) {
  for (const MeshBoundary& mark : terrain.mesh->boundaries) {
    if (mark.open) take(along(mark), {mark.name, BoundaryType::open});
  }
  from_file_ = boundaries_.size();
}

void BoundaryLayout::add(const BoundarySettings& settings, const std::string& key) {
  const auto select = [&](const char* member, const auto& find) {
    return blaming(key + member, [&] {
      Selection found = find();
      if (found.empty()) throw InputError("this takes none of the mesh's outer edges; " + extent_hint(terrain_));
      return found;
    });
  };
  Boundary boundary{settings.name, settings.type, settings.holds_level() ? settings.level : settings.discharge};
  if (settings.holds_level() && settings.level.empty()) {
    if (!still_level_ && !settings.tide.is_given())
      throw InputError("a value is needed, or a tide, or initial.level", key + ".level");
    boundary.forcing = {{0, still_level_.value_or(0)}};
  }
  if (settings.where == Place::region) {
    take(select(".region", [&] { return within(on_plane(settings.region, terrain_)); }), boundary);
  } else if (settings.where == Place::along) {
    take(select(".line", [&] { return following(settings.line.points); }), boundary);
  } else {
    take(select(settings.where == Place::marked ? ".mark" : ".where", [&] { return marked(mark_of(settings)); }),
         boundary);
  }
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
    if (const Series& series = boundary.forcing; series.size() > 1)
      note_coverage("The series of boundary " + boundary.name, series.front().time, series.back().time, end_time,
                    notes);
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

BoundaryLayout::Selection BoundaryLayout::following(std::vector<Point> line) const {
  terrain_.projection.to_plane(line);
  const Box box = bounds_of(terrain_.mesh->nodes);
  if (!std::ranges::all_of(line, [&](Point point) { return is_near(box, point); })) return {};
  MeshBoundary mark;
  for (const auto [cell, side] : outline_along(*terrain_.mesh, *terrain_.neighbours, line))
    mark.edges.push_back(terrain_.mesh->cells[cell].side(side));
  return along(mark);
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

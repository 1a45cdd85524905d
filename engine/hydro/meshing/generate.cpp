#include "engine/hydro/meshing/generate.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/hydro/meshing/boundary.h"
#include "engine/hydro/meshing/gap_filling.h"
#include "engine/hydro/meshing/gmsh.h"
#include "engine/hydro/meshing/sizes.h"
#include "engine/hydro/meshing/trimming.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro {
namespace {

using namespace meshing;

/// A circle's radius is in metres, and the terrain's unit is not known yet; so all of the terrain is read for one.
std::optional<Area> wanted_area(const Shape& drawn, const Features& outline) {
  if (!drawn.points.empty() && drawn.radius == 0) return Area{"", bounds_of(drawn.points)};
  if (!outline.empty()) return Area{outline.crs, outline.bounds()};
  return {};
}

/// Each outer edge takes the nearest mark that runs along it.
void carry_marks_over(Mesh& mesh, const std::vector<Mark>& marks) {
  if (marks.empty()) return;
  std::vector<SegmentIndex> indices;
  for (const Mark& mark : marks) {
    indices.emplace_back(mark.edges);
    mesh.boundaries.push_back({.name = mark.name, .open = mark.open});
  }
  for (const auto [cell, side] : outer_sides(mesh, find_neighbours(mesh))) {
    const std::array edge = mesh.cells[cell].side(side);
    const Segment segment{mesh.nodes[edge[0]], mesh.nodes[edge[1]]};
    double nearest = length(segment.to - segment.from) / 3;
    MeshBoundary* taker = nullptr;
    for (std::size_t i = 0; i < marks.size(); ++i) {
      const double distance = indices[i].distance_to(segment.middle(), nearest);
      if (distance < std::exchange(nearest, distance)) taker = &mesh.boundaries[i];
    }
    if (taker != nullptr) taker->edges.push_back(edge);
  }
  std::erase_if(mesh.boundaries, [](const MeshBoundary& boundary) { return boundary.edges.empty(); });
}

void warn_of_unused_surveys(const Mesh& mesh, const Meshing& meshing) {
  for (std::size_t i = 0; i < meshing.settings.surveys.size(); ++i) {
    const Surface& surface = *meshing.sources.surfaces[i + 1];
    std::vector<Point> nodes = mesh.nodes;
    surface.from_plane(nodes);
    if (std::ranges::any_of(nodes, [&](Point node) { return !std::isnan(surface.height_at(node)); })) continue;
    meshing.notes.push_back(
        {Severity::warning, fmt::format("No node of the mesh lies on {}. Check its coordinate system.",
                                        meshing.settings.surveys[i].terrain.filename().string())});
  }
}

Mesh make_mesh(const Meshing& meshing, Features outline) {
  Domain domain = find_domain(meshing, std::move(outline));
  const Sizing sizing = lay_sizes(meshing, domain);
  meshing.stage("Fitting the outline");
  Mesh mesh = triangulate_with_gmsh(fitted_to_cells(std::move(domain.water), sizing.field), sizing, meshing.stage);
  trim_slivers(mesh, meshing);
  mesh.heights = meshing.bathymetry.heights_of(mesh);
  if (const std::size_t filled = fill_gaps(mesh, meshing); filled > 0) {
    meshing.notes.push_back(
        {Severity::note,
         fmt::format("Given heights from their neighbours, for lack of data: {} of the nodes.", format_count(filled))});
  }
  carry_marks_over(mesh, meshing.sources.marks);
  warn_of_unused_surveys(mesh, meshing);
  return mesh;
}

}  // namespace

GeneratedMesh generate_mesh(const InputSettings& terrain, const MeshSettings& settings, const StageHandler& stage,
                            const SizeCheck& approve) {
  find_gmsh();
  Features outline;
  if (!settings.outline_file.empty())
    outline = blaming("mesh.outline_file", [&] { return read_features(settings.outline_file); });

  std::vector<LogEntry> notes;
  const Sources sources = read_sources(terrain, settings, wanted_area(settings.outline, outline), stage, notes);
  const double detail = least_detail(settings, sources.bounds);
  const Bathymetry bathymetry(sources, detail, stage);
  Mesh mesh = blaming("mesh.kind", [&] {
    return make_mesh({settings, sources, bathymetry, detail, stage, approve, notes}, std::move(outline));
  });
  return {std::move(mesh), sources.projection, std::move(notes)};
}

}  // namespace fieldscope::hydro

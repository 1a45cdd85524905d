#include "engine/hydro/setup/terrain.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/hydro/meshing/generate.h"
#include "engine/hydro/setup/footprint.h"
#include "engine/hydro/setup/terrain_file.h"
#include "engine/io/soundings.h"

namespace fieldscope::hydro {
namespace {

/// What a file holds, before anything is converted.
struct Source {
  Mesh mesh;
  std::string description;
  bool holds_depths = false;
  std::string unit;
  std::optional<PixelGrid> pixels;
};

void approve_size(const Raster& raster) {
  if (raster.grid.columns < 2 || raster.grid.rows < 2) throw InputError("the raster needs two or more pixels each way");
  const std::size_t cells = 2 * static_cast<std::size_t>(raster.grid.columns - 1) * (raster.grid.rows - 1);
  try {
    require_host_memory(cells);
  } catch (const InputError& error) {
    throw InputError(std::string(error.what()) + "; set input.coarsen, or crop the raster");
  }
}

/// Two for each square of four pixels with heights.
std::size_t least_cells_of(const Raster& raster) {
  const std::size_t line = raster.grid.columns;
  const auto pair_at = [&](std::size_t pixel) { return raster.values[pixel] + raster.values[pixel + 1]; };
  std::size_t squares = 0;
  for (std::size_t start = 0; start + line < raster.values.size(); start += line) {
    for (std::size_t i = start; i + 1 < start + line; ++i)
      squares += std::isnan(pair_at(i) + pair_at(i + line)) ? 0 : 1;
  }
  return 2 * squares;
}

/// Each pixel's centre becomes a node.
Source read_raster_source(const InputSettings& input, const SizeCheck& approve) {
  RasterRequest request = raster_request_for(input);
  request.approve = approve_size;
  const Raster raster = read_raster(input.terrain, request);
  approve(least_cells_of(raster));
  Source source{.mesh = grid_mesh({{0, 0}, {1, 1}}, raster.grid.columns - 1, raster.grid.rows - 1, true),
                .description = fmt::format("a raster of {} by {} pixels", raster.grid.columns, raster.grid.rows),
                .holds_depths = raster.positive_down,
                .unit = raster.unit};
  for (std::size_t pixel = 0; pixel < raster.values.size(); ++pixel) {
    source.mesh.nodes[pixel] = raster.grid.centre(static_cast<int>(pixel % raster.grid.columns),
                                                  static_cast<int>(pixel / raster.grid.columns));
  }
  source.mesh.heights.assign(raster.values.begin(), raster.values.end());
  source.mesh.crs = raster.grid.crs;
  if (raster.grid.column_step.y == 0 && raster.grid.row_step.x == 0) {
    source.pixels = {raster.grid.bounds(), raster.grid.columns, raster.grid.rows};
  }
  return source;
}

Source read_source(const InputSettings& input, const SizeCheck& approve) {
  const MeshFormat* format = mesh_format_for(input);
  if (format == nullptr) {
    try {
      return read_raster_source(input, approve);
    } catch (const InputError& error) {
      if (!is_named_as_soundings(input.terrain)) throw;
      throw InputError(std::string(error.what()) + "; for scattered soundings, set mesh.kind to \"generated\"");
    }
  }
  const auto approve_all = [&](std::size_t cells) {
    require_host_memory(cells);
    approve(cells);
  };
  return {format->read(input.terrain, approve_all), format->name + " mesh", format->holds_depths};
}

/// Where cells are missing, the outermost edges may be a mere sliver of a ragged side, and are not marked. An edge may
/// stray from its side by `slack` times its length.
void mark_compass_sides(Mesh& mesh, std::span<const Point> in_file, const Terrain& terrain, bool ragged, double slack) {
  const Box& box = terrain.file_extent;
  std::array<MeshBoundary, 4> sides{{{"west"}, {"east"}, {"south"}, {"north"}}};
  std::array<double, 4> covered{};
  const auto gaps = [&](Point p) {
    return std::array{p.x - box.min.x, box.max.x - p.x, p.y - box.min.y, box.max.y - p.y};
  };
  for (const CellSide outer : outer_sides(mesh, *terrain.neighbours)) {
    const auto [from, to] = mesh.cells[outer.cell].side(outer.side);
    const double span = length(in_file[to] - in_file[from]);
    const double tolerance = std::max(1e-5 * std::min(box.width(), box.height()), slack * span);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (std::max(gaps(in_file[from])[i], gaps(in_file[to])[i]) >= tolerance) continue;
      sides[i].edges.push_back({from, to});
      covered[i] += span;
    }
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    const double needed = ragged ? 0.9 * (i < 2 ? box.height() : box.width()) : 0;
    const bool named_by_file = std::ranges::count(mesh.boundaries, sides[i].name, &MeshBoundary::name) > 0;
    if (!named_by_file && covered[i] > needed) mesh.boundaries.push_back(std::move(sides[i]));
  }
}

std::string describe(const Mesh& mesh) {
  const auto [lowest, highest] = std::ranges::minmax(mesh.heights);
  const Box box = bounds_of(mesh.nodes);
  return fmt::format("{} cells over {:.6g} by {:.6g} m, with the bed from {:.5g} to {:.5g} m",
                     format_count(mesh.cells.size()), box.width(), box.height(), lowest + 0, highest + 0);
}

void adopt(Terrain& terrain, Mesh mesh) {
  const Projection& projection = terrain.projection;
  const auto note = [&](std::string text, Severity severity = Severity::note) {
    terrain.notes.push_back({severity, std::move(text)});
  };
  mesh.crs = projection.crs();
  if (mesh.crs.empty()) note("The terrain names no coordinate system, and x and y are taken as metres.");
  if (projection.reprojects()) {
    note(fmt::format("The coordinates are {}, and are projected to a local plane in metres.",
                     projection.from_degrees() ? "longitude and latitude" : "not true metres"));
  }
  if (projection.distortion() > 0.02) {
    note(fmt::format("The area is so wide that lengths on the plane are up to {:.0f}% too long.",
                     100 * projection.distortion()),
         Severity::warning);
  }
  terrain.mesh = std::make_shared<const Mesh>(std::move(mesh));
}

Terrain prepare(const InputSettings& input, Source source) {
  Terrain terrain;
  Mesh& mesh = source.mesh;
  const std::size_t dropped = drop_cells_without_heights(mesh, input.nodata);
  tidy_mesh(mesh);
  terrain.neighbours = std::make_shared<const Neighbours>(find_neighbours(mesh));
  terrain.file_extent = bounds_of(mesh.nodes);
  mark_compass_sides(mesh, mesh.nodes, terrain, dropped > 0, 0);

  terrain.projection = choose_projection(input, mesh.crs, terrain.file_extent, [&] { return Steepness(mesh); });
  terrain.projection.to_plane(mesh.nodes);
  if (!terrain.projection.reprojects()) terrain.pixels = source.pixels;
  const HeightScale scale(input, source.holds_depths, source.unit, terrain.projection.source_unit());
  std::ranges::transform(mesh.heights, mesh.heights.begin(), scale);

  terrain.notes.push_back({Severity::note, fmt::format("{}: {}, {}{}.", input.terrain.filename().string(),
                                                       source.description, describe(mesh), scale.remark())});
  if (dropped > 0) {
    terrain.notes.push_back(
        {Severity::note, fmt::format("{} cells lack a height, and are left out behind walls.", format_count(dropped))});
  }
  adopt(terrain, std::move(mesh));
  return terrain;
}

Terrain prepare(GeneratedMesh generated) {
  Mesh& mesh = generated.mesh;
  Terrain terrain{.neighbours = std::make_shared<const Neighbours>(find_neighbours(mesh)),
                  .projection = generated.projection,
                  .notes = std::move(generated.notes)};
  std::vector in_file = mesh.nodes;
  terrain.projection.from_plane(in_file);
  terrain.file_extent = bounds_of(in_file);
  mark_compass_sides(mesh, in_file, terrain, false, 0.1);
  terrain.notes.push_back({Severity::note, fmt::format("The generated mesh has {}.", describe(mesh))});
  adopt(terrain, std::move(mesh));
  return terrain;
}

}  // namespace

Shape on_plane(Shape shape, const Terrain& terrain) {
  terrain.projection.to_plane(shape.points);
  return shape;
}

std::string extent_hint(const Terrain& terrain) {
  const Box& box = terrain.file_extent;
  return fmt::format("the terrain spans x from {:.9g} to {:.9g} and y from {:.9g} to {:.9g}", box.min.x, box.max.x,
                     box.min.y, box.max.y);
}

Terrain load_terrain(const InputSettings& input, const MeshSettings& meshing, const StageHandler& stage,
                     const SizeCheck& approve) {
  if (meshing.kind == MeshKind::generated) return prepare(generate_mesh(input, meshing, stage, approve));
  return blaming("input.terrain", [&] { return prepare(input, read_source(input, approve)); });
}

}  // namespace fieldscope::hydro

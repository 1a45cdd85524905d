#include "engine/hydro/setup/terrain.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/hydro/setup/footprint.h"
#include "engine/io/mesh_file.h"
#include "engine/io/raster.h"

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

/// Besides the stated value: no height is beyond 20 km, and 9999 is far more often a mark than the depth of a trench.
bool is_missing(double height, std::optional<double> nodata) {
  if (!(std::abs(height) < 2e4)) return true;
  return nodata ? static_cast<float>(height) == static_cast<float>(*nodata) : std::abs(height) == 9999;
}

/// Each pixel's centre becomes a node.
Source read_raster_source(const InputSettings& input) {
  RasterRequest request{.coarsen = input.coarsen,
                        .crs = input.crs,
                        .variables = {"elevation", "z", "band1", "bathymetry", "topo", "height", "depth"},
                        .approve = approve_size,
                        .is_missing = [&](double height) { return is_missing(height, input.nodata); }};
  if (!input.variable.empty()) request.variables = {input.variable};
  const Raster raster = read_raster(input.terrain, request);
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

Source read_source(const InputSettings& input) {
  const MeshFormat* format = mesh_format_of(input.terrain);
  // Rasters from GMT and Surfer share the extension .grd with ADCIRC.
  if (format == nullptr || (input.terrain.extension() == ".grd" && is_raster(input.terrain)))
    return read_raster_source(input);
  if (input.coarsen != 1) throw InputError("only a raster can be coarsened", "input.coarsen");
  Source source{format->read(input.terrain), format->name + " mesh", format->holds_depths};
  require_host_memory(source.mesh.cells.size());
  return source;
}

std::size_t drop_cells_without_heights(Mesh& mesh, std::optional<double> nodata) {
  return std::erase_if(mesh.cells, [&](const Cell& cell) {
    return std::ranges::any_of(
        cell.nodes, [&](std::int32_t node) { return node != Cell::no_node && is_missing(mesh.heights[node], nodata); });
  });
}

/// A laboratory flume and a bay in degrees have alike coordinates. But a bay, read as metres, is all cliffs.
bool looks_like_degrees(const Mesh& mesh, const Box& box) {
  if (box.min.x < -180 || box.max.x > 360 || box.min.y < -90 || box.max.y > 90) return false;
  double rise = 0;
  double run = 0;
  for (const Cell& cell : mesh.cells) {
    rise += std::abs(mesh.heights[cell.nodes[1]] - mesh.heights[cell.nodes[0]]);
    run += length(mesh.nodes[cell.nodes[1]] - mesh.nodes[cell.nodes[0]]);
  }
  if (rise > 2 * run) return true;
  const bool near_origin = length(box.centre()) < 2 * length(box.max - box.min);
  if (near_origin) return false;
  throw InputError("the terrain's coordinates could be metres or degrees; say which", "input.coordinates");
}

Projection choose_projection(const InputSettings& input, const Mesh& mesh, const Box& box) {
  if (!input.crs.empty()) return blaming("input.crs", [&] { return Projection(input.crs, box); });
  if (input.coordinates == Coordinates::degrees)
    return blaming("input.coordinates", [&] { return Projection("EPSG:4326", box); });
  if (!mesh.crs.empty()) {
    Projection projection(mesh.crs, box);
    return input.coordinates == Coordinates::metres && projection.from_degrees() ? Projection() : projection;
  }
  return input.coordinates == Coordinates::automatic && looks_like_degrees(mesh, box) ? Projection("EPSG:4326", box)
                                                                                      : Projection();
}

double height_unit(const InputSettings& input, const Source& source, const Projection& projection) {
  if (input.vertical_unit != VerticalUnit::automatic) return input.vertical_unit == VerticalUnit::feet ? 0.3048 : 1;
  if (const std::optional<double> size = unit_size(source.unit, "m")) return *size;
  if (!source.unit.empty() && source.unit != "1")
    throw InputError(
        fmt::format("the terrain's heights are in '{}', which is not known; say what they are", source.unit),
        "input.vertical_unit");
  if (projection.source_unit() == 1) return 1;
  throw InputError("the terrain's x and y are not in metres, and it does not give the unit of its heights; say which",
                   "input.vertical_unit");
}

/// Where cells are missing, the outermost edges may be a mere sliver of a ragged side, and are not marked.
void mark_compass_sides(Mesh& mesh, const Neighbours& neighbours, const Box& box, bool ragged) {
  const double tolerance = 1e-5 * std::min(box.width(), box.height());
  std::array<MeshBoundary, 4> sides{{{"west"}, {"east"}, {"south"}, {"north"}}};
  const auto gaps = [&](Point p) {
    return std::array{p.x - box.min.x, box.max.x - p.x, p.y - box.min.y, box.max.y - p.y};
  };
  for (const CellSide outer : outer_sides(mesh, neighbours)) {
    const std::array edge = mesh.cells[outer.cell].side(outer.side);
    for (std::size_t i = 0; i < sides.size(); ++i) {
      if (std::max(gaps(mesh.nodes[edge[0]])[i], gaps(mesh.nodes[edge[1]])[i]) < tolerance)
        sides[i].edges.push_back(edge);
    }
  }
  for (std::size_t i = 0; i < sides.size(); ++i) {
    double covered = 0;
    for (const auto [from, to] : sides[i].edges) covered += length(mesh.nodes[to] - mesh.nodes[from]);
    const double needed = ragged ? 0.9 * (i < 2 ? box.height() : box.width()) : 0;
    const bool named_by_file = std::ranges::count(mesh.boundaries, sides[i].name, &MeshBoundary::name) > 0;
    if (!named_by_file && covered > needed) mesh.boundaries.push_back(std::move(sides[i]));
  }
}

Terrain prepare(const InputSettings& input, Source source) {
  Terrain terrain;
  Mesh& mesh = source.mesh;
  const auto note = [&](std::string text, Severity severity = Severity::note) {
    terrain.notes.push_back({severity, std::move(text)});
  };
  const std::size_t dropped = drop_cells_without_heights(mesh, input.nodata);
  if (dropped > 0 && mesh.cells.empty()) throw InputError("every cell lacks a height");
  tidy_mesh(mesh);
  terrain.neighbours = std::make_shared<const Neighbours>(find_neighbours(mesh));
  terrain.file_extent = bounds_of(mesh.nodes);
  mark_compass_sides(mesh, *terrain.neighbours, terrain.file_extent, dropped > 0);

  terrain.projection = choose_projection(input, mesh, terrain.file_extent);
  terrain.projection.to_plane(mesh.nodes);
  mesh.crs = terrain.projection.crs();
  if (!terrain.projection.reprojects()) terrain.pixels = source.pixels;

  const bool depths = input.vertical == Vertical::automatic ? source.holds_depths : input.vertical == Vertical::depth;
  const double scale = (depths ? -1 : 1) * height_unit(input, source, terrain.projection);
  for (double& height : mesh.heights) height *= scale;

  const auto [lowest, highest] = std::ranges::minmax(mesh.heights);
  const Box box = bounds_of(mesh.nodes);
  note(fmt::format("{}: {}, {} cells over {:.6g} by {:.6g} m, with the bed from {:.5g} to {:.5g} m{}.",
                   input.terrain.filename().string(), source.description, format_count(mesh.cells.size()), box.width(),
                   box.height(), lowest + 0, highest + 0, depths ? " (the file holds depths)" : ""));
  if (dropped > 0) note(fmt::format("{} cells lack a height, and are left out behind walls.", format_count(dropped)));
  if (mesh.crs.empty()) note("It names no coordinate system, and x and y are taken as metres.");
  if (terrain.projection.reprojects()) {
    note(fmt::format("The coordinates are {}, and are projected to a local plane in metres.",
                     terrain.projection.from_degrees() ? "longitude and latitude" : "not true metres"));
  }
  if (terrain.projection.distortion() > 0.02) {
    note(fmt::format("The area is so wide that lengths on the plane are up to {:.0f}% too long.",
                     100 * terrain.projection.distortion()),
         Severity::warning);
  }
  terrain.mesh = std::make_shared<const Mesh>(std::move(mesh));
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

Terrain load_terrain(const InputSettings& input) {
  return blaming("input.terrain", [&] { return prepare(input, read_source(input)); });
}

}  // namespace fieldscope::hydro

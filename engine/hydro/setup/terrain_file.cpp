#include "engine/hydro/setup/terrain_file.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/units.h"

namespace fieldscope::hydro {
namespace {

constexpr const char* longitude_and_latitude = "EPSG:4326";

/// A laboratory flume and a bay in degrees have alike coordinates. But a bay, read as metres, is all cliffs.
bool looks_like_degrees(const InputSettings& input, const Box& box, const std::function<Steepness()>& steepness) {
  if (!fits_degrees(box)) return false;
  if (steepness().is_all_cliffs()) return true;
  const bool near_origin = length(box.centre()) < 2 * length(box.max - box.min);
  if (near_origin) return false;
  throw InputError("the terrain's coordinates could be metres or degrees; say which", input.key("coordinates"));
}

double height_unit(const InputSettings& input, const std::string& unit, double horizontal_unit) {
  if (input.vertical_unit != VerticalUnit::automatic) return input.vertical_unit == VerticalUnit::feet ? 0.3048 : 1;
  if (const std::optional<double> size = unit_size(unit, "m")) return *size;
  if (!unit.empty() && unit != "1") {
    throw InputError(fmt::format("the terrain's heights are in '{}', which is not known; say what they are", unit),
                     input.key("vertical_unit"));
  }
  if (horizontal_unit == 1) return 1;
  throw InputError("the terrain's x and y are not in metres, and it does not give the unit of its heights; say which",
                   input.key("vertical_unit"));
}

}  // namespace

const MeshFormat* mesh_format_for(const InputSettings& input) {
  // Rasters from GMT and Surfer share the extension .grd with ADCIRC.
  if (input.terrain.extension() == ".grd" && is_raster(input.terrain)) return nullptr;
  const MeshFormat* format = mesh_format_of(input.terrain);
  if (format != nullptr && input.coarsen != 1) throw InputError("only a raster can be coarsened", input.key("coarsen"));
  return format;
}

RasterRequest raster_request_for(const InputSettings& input) {
  RasterRequest request{.coarsen = input.coarsen,
                        .crs = input.crs,
                        .variables = {"elevation", "z", "band1", "bathymetry", "topo", "height", "depth"},
                        .is_missing = [nodata = input.nodata](double height) { return is_missing(height, nodata); }};
  if (!input.variable.empty()) request.variables = {input.variable};
  return request;
}

// Besides the stated value: no height is beyond 20 km, and 9999 is far more often a mark than the depth of a trench.
bool is_missing(double height, std::optional<double> nodata) {
  if (!(std::abs(height) < 2e4)) return true;
  return nodata ? static_cast<float>(height) == static_cast<float>(*nodata) : std::abs(height) == 9999;
}

std::size_t drop_cells_without_heights(Mesh& mesh, std::optional<double> nodata) {
  const std::size_t dropped = std::erase_if(mesh.cells, [&](const Cell& cell) {
    return std::ranges::any_of(
        cell.nodes, [&](std::int32_t node) { return node != Cell::no_node && is_missing(mesh.heights[node], nodata); });
  });
  if (dropped > 0 && mesh.cells.empty()) throw InputError("every cell lacks a height");
  return dropped;
}

Steepness::Steepness(const Mesh& mesh) {
  for (const Cell& cell : mesh.cells) {
    const auto [from, to] = cell.side(0);
    add(mesh.heights[to] - mesh.heights[from], length(mesh.nodes[to] - mesh.nodes[from]));
  }
}

void Steepness::add(double rise, double run) {
  if (std::isnan(rise)) return;
  rise_ += std::abs(rise);
  run_ += run;
}

std::string stated_crs(const InputSettings& input, const std::string& file_crs) {
  if (!input.crs.empty()) return blaming(input.key("crs"), [&] { return crs_as_wkt(input.crs); });
  if (input.coordinates == Coordinates::degrees) return crs_as_wkt(longitude_and_latitude);
  return input.coordinates == Coordinates::metres && is_in_degrees(file_crs) ? "" : file_crs;
}

Projection choose_projection(const InputSettings& input, const std::string& file_crs, const Box& box,
                             const std::function<Steepness()>& steepness) {
  if (!input.crs.empty()) return blaming(input.key("crs"), [&] { return Projection(input.crs, box); });
  if (input.coordinates == Coordinates::degrees)
    return blaming(input.key("coordinates"), [&] { return Projection(longitude_and_latitude, box); });
  if (const std::string crs = stated_crs(input, file_crs); !crs.empty()) return {crs, box};
  const bool degrees = input.coordinates == Coordinates::automatic && looks_like_degrees(input, box, steepness);
  return degrees ? Projection(longitude_and_latitude, box) : Projection();
}

HeightScale::HeightScale(const InputSettings& input, bool holds_depths, const std::string& unit, double horizontal_unit)
    : factor_(height_unit(input, unit, horizontal_unit)), offset_(input.datum_offset) {
  if (input.vertical == Vertical::automatic ? holds_depths : input.vertical == Vertical::depth) factor_ *= -1;
}

}  // namespace fieldscope::hydro

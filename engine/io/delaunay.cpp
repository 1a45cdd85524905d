// Many points are joined in tiles at once. A triangle is final if its tile knows all the points that its circle could
// hold. A last pass fills what these leave open, from the few points around that.

#include "engine/io/delaunay.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <numbers>
#include <optional>
#include <ranges>
#include <set>
#include <span>

#include <gdal_alg.h>

#include "engine/base/errors.h"
#include "engine/base/noise.h"
#include "engine/base/parallel.h"
#include "engine/io/gdal_support.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope {
namespace {

using PointNumbers = std::vector<std::int32_t>;

/// Through some of the nodes of a mesh. Qhull takes quadratic time for points in a line, so it sees them shaken.
std::vector<Cell> qhull_triangles(const Mesh& mesh, const PointNumbers& chosen) {
  Box box;
  for (const std::int32_t node : chosen) box.include(mesh.nodes[node]);
  std::vector<double> x;
  std::vector<double> y;
  const double shake = 1e-10 * length(box.max - box.min);
  for (const std::int32_t node : chosen) {  // far from the origin, Qhull loses close points
    x.push_back(mesh.nodes[node].x - box.centre().x + shake * lattice_noise(node, 0));
    y.push_back(mesh.nodes[node].y - box.centre().y + shake * lattice_noise(node, 1));
  }
  const GdalScope gdal;
  const std::unique_ptr<GDALTriangulation, void (*)(GDALTriangulation*)> delaunay(
      x.size() < 3 ? nullptr : GDALTriangulationCreateDelaunay(static_cast<int>(x.size()), x.data(), y.data()),
      GDALTriangulationFree);
  std::vector<Cell> cells;
  for (int i = 0; delaunay && i < delaunay->nFacets; ++i) {
    Cell cell;
    std::ranges::transform(delaunay->pasFacets[i].anVertexIdx, cell.nodes.begin(), [&](int k) { return chosen[k]; });
    if (mesh.area(cell) < 0) std::swap(cell.nodes[1], cell.nodes[2]);
    // The shaking may have turned a sliver over.
    const Point first = mesh.nodes[cell.nodes[1]] - mesh.nodes[cell.nodes[0]];
    const Point second = mesh.nodes[cell.nodes[2]] - mesh.nodes[cell.nodes[0]];
    if (mesh.area(cell) > 2 * shake * (length(first) + length(second))) cells.push_back(cell);
  }
  return cells;
}

struct PointTile {
  Box box;
  std::span<std::int32_t> nodes;
};

void add_tiles(const Mesh& mesh, PointTile tile, std::vector<PointTile>& tiles) {
  constexpr std::size_t most_points = 16'384;
  const auto axis = tile.box.width() > tile.box.height() ? &Point::x : &Point::y;
  const auto place = [&](std::int32_t node) { return mesh.nodes[node].*axis; };
  if (tile.nodes.size() <= most_points) {
    tiles.push_back(tile);
    return;
  }
  const std::size_t half = tile.nodes.size() / 2;
  std::ranges::nth_element(tile.nodes, tile.nodes.begin() + half, {}, place);
  PointTile low{tile.box, tile.nodes.first(half)};
  PointTile high{tile.box, tile.nodes.subspan(half)};
  low.box.max.*axis = high.box.min.*axis = place(tile.nodes[half]);
  add_tiles(mesh, low, tiles);
  add_tiles(mesh, high, tiles);
}

Box widened(const Box& box, double margin) {
  return {box.min - Point{margin, margin}, box.max + Point{margin, margin}};
}

/// The final triangles whose circles have their centres in the tile, once these are moved by `shift`.
std::vector<Cell> final_triangles(const Mesh& mesh, const PointTile& tile, std::span<const PointTile> tiles,
                                  Point shift) {
  const double spacing = std::sqrt(tile.box.width() * tile.box.height() / static_cast<double>(tile.nodes.size()));
  const Box known = widened(tile.box, 4 * spacing);
  PointNumbers chosen;
  for (const auto& [box, nodes] : tiles) {
    if (box.min.x > known.max.x || box.max.x < known.min.x || box.min.y > known.max.y || box.max.y < known.min.y)
      continue;
    std::ranges::copy_if(nodes, std::back_inserter(chosen),
                         [&](auto node) { return known.contains(mesh.nodes[node]); });
  }
  std::vector cells = qhull_triangles(mesh, chosen);
  std::erase_if(cells, [&](const Cell& cell) {
    const Point corner = mesh.nodes[cell.nodes[0]];
    const Point a = mesh.nodes[cell.nodes[1]] - corner;
    const Point b = mesh.nodes[cell.nodes[2]] - corner;
    const Point radius = turned_right(b * dot(a, a) - a * dot(b, b)) * (0.5 / cross(a, b));
    return !tile.box.contains(corner + radius + shift) ||
           !widened(known, -1.001 * length(radius)).contains(corner + radius);
  });
  return cells;
}

/// The triangles that the mesh's own leave missing. Nothing if rounding has made the two disagree.
std::optional<std::vector<Cell>> missing_triangles(const Mesh& mesh) {
  std::vector<bool> surrounded(mesh.nodes.size());
  for (const Cell& cell : mesh.cells) {
    for (int k = 0; k < 3; ++k) surrounded[cell.nodes[k]] = true;
  }
  std::set<std::array<std::int32_t, 2>> rim;
  for (const auto [cell, side] : outer_sides(mesh, find_neighbours(mesh))) {
    rim.insert(mesh.cells[cell].side(side));
    surrounded[mesh.cells[cell].corner(side)] = false;
  }
  PointNumbers open;
  for (std::int32_t node = 0; node < std::ssize(surrounded); ++node) {
    if (!surrounded[node]) open.push_back(node);
  }

  // These also span what is done, which the rim divides from the rest.
  const Mesh coarse{.nodes = mesh.nodes, .cells = qhull_triangles(mesh, open)};
  Neighbours neighbours = find_neighbours(coarse);
  std::vector<std::int32_t> within_rim;
  for (std::int32_t cell = 0; cell < std::ssize(coarse.cells); ++cell) {
    for (int k = 0; k < 3; ++k) {
      const auto [from, to] = coarse.cells[cell].side(k);
      if (rim.contains({from, to})) within_rim.push_back(cell);
      if (rim.contains({from, to}) || rim.contains({to, from})) neighbours[cell][k] = no_cell;
    }
  }
  if (within_rim.size() != rim.size()) return {};
  const std::vector parts = connected_parts(neighbours);
  std::vector<bool> is_done(parts.size());
  for (const std::int32_t cell : within_rim) is_done[parts[cell]] = true;
  std::vector<Cell> missing;
  for (const auto [cell, part] : std::views::zip(coarse.cells, parts)) {
    if (!is_done[part]) missing.push_back(cell);
  }
  return missing;
}

std::optional<std::vector<Cell>> tiled_triangles(Mesh& mesh, PointNumbers all) {
  const Box box = bounds_of(mesh.nodes);
  std::vector<PointTile> tiles;
  add_tiles(mesh, {box, all}, tiles);
  // On a grid, several triangles share a circle. Its centre must not lie between two tiles, which may choose
  // differently.
  const Point shift = Point{1, 1} * (1e-7 * std::numbers::pi * length(box.max - box.min));
  std::vector<std::vector<Cell>> finals(tiles.size());
  parallel_for(tiles.size(), [&](std::size_t i) { finals[i] = final_triangles(mesh, tiles[i], tiles, shift); }, 1);
  for (std::vector<Cell>& cells : finals) mesh.cells.append_range(std::exchange(cells, {}));
  try {
    const std::optional missing = missing_triangles(mesh);
    if (!missing) return {};
    mesh.cells.append_range(*missing);
    return std::move(mesh.cells);
  } catch (const InputError&) {  // triangles overlap
    return {};
  }
}

}  // namespace

std::vector<Cell> delaunay_triangles(const std::vector<Point>& points) {
  constexpr std::size_t many_points = 100'000;
  Mesh mesh{.nodes = points};
  const auto all = std::views::iota(0, static_cast<std::int32_t>(points.size())) | std::ranges::to<PointNumbers>();
  std::optional tiled = points.size() > many_points ? tiled_triangles(mesh, all) : std::nullopt;
  return tiled ? std::move(*tiled) : qhull_triangles(mesh, all);
}

}  // namespace fieldscope

#include "engine/io/soundings.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include <fmt/format.h>
#include <gdal_alg.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/gdal_support.h"
#include "engine/io/projection.h"
#include "engine/io/table_layout.h"

namespace fieldscope {
namespace {

/// Nodes alone. Their order does not depend on that of the soundings.
Mesh block_means(const Soundings& soundings, double width) {
  struct Entry {
    std::array<double, 2> block;
    std::array<double, 3> values;
  };
  const Point origin = bounds_of(soundings.positions).min;
  std::vector<Entry> entries;
  for (std::size_t i = 0; i < soundings.heights.size(); ++i) {
    const auto [x, y] = soundings.positions[i] - origin;
    entries.push_back({{std::round(y / width), std::round(x / width)}, {x, y, soundings.heights[i]}});
  }
  std::ranges::sort(entries, {}, [](const Entry& entry) { return std::tie(entry.block, entry.values); });
  Mesh mesh;
  for (auto first = entries.begin(), end = first; first != entries.end(); first = end) {
    std::array<double, 3> sum{};
    for (; end != entries.end() && end->block == first->block; ++end)
      std::ranges::transform(sum, end->values, sum.begin(), std::plus());
    const double share = 1.0 / static_cast<double>(end - first);
    mesh.nodes.push_back(origin + Point{sum[0], sum[1]} * share);
    mesh.heights.push_back(sum[2] * share);
  }
  return mesh;
}

}  // namespace

std::vector<std::string> soundings_extensions() { return {"xyz", "csv", "tsv", "txt", "dat", "pts"}; }

bool is_named_as_soundings(const std::filesystem::path& file) {
  const std::string name = lower_case(file.filename().string());
  return std::ranges::any_of(soundings_extensions(),
                             [&](const std::string& extension) { return name.ends_with("." + extension); });
}

Soundings read_soundings(const std::filesystem::path& file, const std::function<bool(double)>& is_missing) {
  const Table table(file);
  auto x = table.find({"x", "easting", "east", "lon", "long", "longitude"});
  auto y = y_column(table);
  const auto up = table.find({"elevation", "elev", "height", "altitude", "bed"});
  const auto down = table.find({"depth", "sounding"});
  auto z = up ? up : down;
  Soundings soundings;
  if (z) soundings.sense = up ? Soundings::Sense::up : Soundings::Sense::down;
  if (!z) z = table.find({"z"});
  if (!z && x && y && table.columns() == 3) z = 3 - *x - *y;
  if (!table.has_header() && table.columns() == 3) std::tie(x, y, z) = std::tuple(0, 1, 2);
  if (!x || !y || !z) {
    table.fail(
        fmt::format("expected a header with the columns x, y and z, depth or elevation, or three columns "
                    "without a header, but found {} columns",
                    table.columns()));
  }
  const double unit = table.unit_size(*z, "m");
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (lower_case(table.text(row, *z)).ends_with("nan")) continue;
    const double height = table.number(row, *z);
    if (is_missing(height)) continue;
    soundings.positions.push_back({table.number(row, *x), table.number(row, *y)});
    soundings.heights.push_back(height * unit);
  }
  if (soundings.heights.empty()) table.fail("no row has a height");
  if (table.has_header() && table.name(*x).starts_with("lon")) soundings.crs = crs_as_wkt("EPSG:4326");
  if (table.is_in(*z, "m")) soundings.unit = "m";
  return soundings;
}

Mesh triangulate(const Soundings& soundings, double block_width) {
  Mesh mesh = block_means(soundings, block_width);
  const Point centre = bounds_of(mesh.nodes).centre();  // far from the origin, Qhull loses close points
  std::vector<double> x;
  std::vector<double> y;
  for (const Point node : mesh.nodes) {
    x.push_back(node.x - centre.x);
    y.push_back(node.y - centre.y);
  }
  const GdalScope gdal;
  const std::unique_ptr<GDALTriangulation, void (*)(GDALTriangulation*)> delaunay(
      x.size() < 3 ? nullptr : GDALTriangulationCreateDelaunay(static_cast<int>(x.size()), x.data(), y.data()),
      GDALTriangulationFree);
  for (int i = 0; delaunay && i < delaunay->nFacets; ++i) {
    Cell& cell = mesh.cells.emplace_back();
    std::ranges::copy(delaunay->pasFacets[i].anVertexIdx, cell.nodes.begin());
    if (mesh.area(cell) < 0) std::swap(cell.nodes[1], cell.nodes[2]);
    const Point side = mesh.nodes[cell.nodes[1]] - mesh.nodes[cell.nodes[0]];
    if (mesh.area(cell) <= 1e-9 * dot(side, side)) mesh.cells.pop_back();
  }
  if (mesh.cells.empty()) throw InputError("the soundings span no area: there must be three that are not in a line");
  return mesh;
}

}  // namespace fieldscope

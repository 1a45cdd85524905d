#include "engine/io/soundings.h"

#include <algorithm>
#include <cmath>
#include <compare>

#include <fmt/format.h>
#include <tbb/parallel_sort.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/io/delaunay.h"
#include "engine/io/projection.h"
#include "engine/io/table_layout.h"

namespace fieldscope {
namespace {

/// Nodes alone. Their order does not depend on that of the soundings.
Mesh block_means(const Soundings& soundings, double width) {
  struct Entry {
    std::array<double, 2> block;
    std::array<double, 3> values;

    auto operator<=>(const Entry&) const = default;
  };
  const Point origin = bounds_of(soundings.positions).min;
  std::vector<Entry> entries(soundings.heights.size());
  parallel_for(entries.size(), [&](std::size_t i) {
    const auto [x, y] = soundings.positions[i] - origin;
    entries[i] = {{std::round(y / width), std::round(x / width)}, {x, y, soundings.heights[i]}};
  });
  tbb::parallel_sort(entries);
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
  soundings.positions.assign(table.rows(), {NAN, NAN});
  soundings.heights.assign(table.rows(), NAN);
  table.for_each_row([&](std::size_t row) {
    if (lower_case(table.text(row, *z)).ends_with("nan")) return;
    const double height = table.number(row, *z);
    if (is_missing(height)) return;
    soundings.positions[row] = {table.number(row, *x), table.number(row, *y)};
    soundings.heights[row] = height * unit;
  });
  std::erase_if(soundings.positions, [](Point position) { return std::isnan(position.x); });
  std::erase_if(soundings.heights, [](double height) { return std::isnan(height); });
  if (soundings.heights.empty()) table.fail("no row has a height");
  if (table.has_header() && table.name(*x).starts_with("lon")) soundings.crs = crs_as_wkt("EPSG:4326");
  if (table.is_in(*z, "m")) soundings.unit = "m";
  return soundings;
}

Mesh triangulate(const Soundings& soundings, double block_width) {
  Mesh mesh = block_means(soundings, block_width);
  mesh.cells = delaunay_triangles(mesh.nodes);
  if (mesh.cells.empty()) throw InputError("the soundings span no area: there must be three that are not in a line");
  return mesh;
}

}  // namespace fieldscope

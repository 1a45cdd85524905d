#pragma once

#include <cmath>
#include <functional>
#include <string>

#include <fmt/format.h>

#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/terrain.h"
#include "engine/io/region.h"
#include "tests/support/runs.h"

namespace fieldscope::test {

/// A case that generates its mesh, from the site's beach unless the lines name another terrain.
inline Case meshing_case(const Site& site, const std::string& lines) {
  const bool own_terrain = lines.contains("input.terrain");
  return site.with_case((own_terrain ? "" : "input.terrain = 'terrain.tif'\n") + ("mesh.kind = 'generated'\n" + lines));
}

struct Generated {
  Generated(const Site& site, const std::string& lines) {
    const Case the_case = meshing_case(site, lines);
    the_case.require_valid();
    const hydro::Settings settings = hydro::read_settings(the_case);
    terrain = load_terrain(settings.input, settings.mesh);
    mesh = *terrain.mesh;
    for (const LogEntry& note : terrain.notes) notes += note.text + "\n";
    for (const Cell& cell : mesh.cells) {
      area += mesh.area(cell);
      worst_quality = std::min(worst_quality, mesh.quality(cell));
    }
  }

  bool covers(Point point) const { return nearest_cell(mesh, point).distance == 0; }

  /// Over the nodes where `bed` is not NaN, of which there must be some.
  double worst_error(const std::function<double(Point)>& bed) const {
    double worst = NAN;
    for (std::size_t i = 0; i < mesh.nodes.size(); ++i)
      worst = std::fmax(worst, std::abs(mesh.heights[i] - bed(mesh.nodes[i])));
    return worst;
  }

  hydro::Terrain terrain;
  Mesh mesh;
  std::string notes;
  double area = 0;
  double worst_quality = 1;
};

/// The mean of the cells' sizes over those wanted, and the largest ratio either way.
inline std::pair<double, double> size_ratios(const Mesh& mesh, const std::function<double(Point)>& wanted,
                                             double largest) {
  double sum = 0;
  double worst = 1;
  for (const Cell& cell : mesh.cells) {
    const double ratio = mesh.perimeter(cell) / 3 / std::min(largest, wanted(mesh.centroid(cell)));
    sum += ratio;
    worst = std::max({worst, ratio, 1 / ratio});
  }
  return {sum / static_cast<double>(mesh.cells.size()), worst};
}

/// "KEY: MESSAGE"
inline std::string refusal_of(const Site& site, const std::string& lines) {
  try {
    return "nothing was refused: " + Generated(site, lines).notes;
  } catch (const InputError& error) {
    return error.key() + ": " + error.what();
  }
}

inline void write_bed(const std::filesystem::path& file, const Grid& grid, const std::function<double(Point)>& bed) {
  Raster raster{grid};
  for (int row = 0; row < grid.rows; ++row) {
    for (int column = 0; column < grid.columns; ++column)
      raster.values.push_back(static_cast<float>(bed(grid.centre(column, row))));
  }
  write_geotiff(file, raster);
}

/// GeoJSON of a MultiPolygon, or else of the same rings as they are in a MultiLineString.
inline std::string geojson(const std::vector<Polygon>& polygons, bool as_lines = false) {
  std::string parts;
  for (const Polygon& polygon : polygons) {
    std::string rings;
    for (Ring ring : polygon) {
      if (!as_lines) ring.push_back(ring.front());
      std::string points;
      for (const auto [x, y] : ring) points += fmt::format(",[{},{}]", x, y);
      rings += ",[" + points.substr(1) + "]";
    }
    parts += as_lines ? rings : ",[" + rings.substr(1) + "]";
  }
  return fmt::format(R"({{"type": "Multi{}", "coordinates": [{}]}})", as_lines ? "LineString" : "Polygon",
                     parts.substr(1));
}

inline Ring rectangle(Point min, Point max) { return {min, {max.x, min.y}, max, {min.x, max.y}}; }

}  // namespace fieldscope::test

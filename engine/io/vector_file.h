#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/io/projection.h"
#include "engine/io/region.h"

namespace fieldscope {

/// The geometry of a vector file. Polygons may overlap, and a point is a line of one point.
struct Features {
  std::vector<Polygon> polygons;
  std::vector<Polyline> lines;
  std::string crs;  ///< WKT, or empty if unknown

  bool empty() const { return polygons.empty() && lines.empty(); }
  Box bounds() const;
  /// Takes them to another system. `assumed_crs` stands in if their own is unknown.
  void transform(const std::string& to, const std::string& assumed_crs);
};

std::vector<std::string> vector_extensions();

/// Reads all layers of any format that GDAL knows, in the first one's coordinate system. With `wanted`, they are cut to
/// about that area; a file that names no system is taken to be in the area's.
Features read_features(const std::filesystem::path& file, const std::optional<Area>& wanted = {});

}  // namespace fieldscope

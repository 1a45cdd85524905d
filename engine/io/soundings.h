#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope {

/// Heights at scattered places.
struct Soundings {
  enum class Sense { unknown, up, down };

  std::vector<Point> positions;
  std::vector<double> heights;
  Sense sense = Sense::unknown;  ///< as the heading says
  std::string crs;               ///< WGS 84 if the heading says longitude, or else empty
  std::string unit;              ///< "m" if the heading gives one, from which the heights have been converted
};

std::vector<std::string> soundings_extensions();
bool is_named_as_soundings(const std::filesystem::path& file);

/// A table with the columns x, y and z, or longitude, latitude and depth or elevation. Rows whose height is NaN or
/// `is_missing` are left out. Several threads call that at once.
Soundings read_soundings(const std::filesystem::path& file, const std::function<bool(double)>& is_missing);

/// Delaunay's triangles through the mean of the soundings in each square of `block_width`.
Mesh triangulate(const Soundings& soundings, double block_width);

}  // namespace fieldscope

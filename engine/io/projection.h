#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope {

/// A coordinate system given as WKT, `EPSG:N` or a PROJ string, as WKT. Throws an InputError.
std::string crs_as_wkt(const std::string& crs);
bool is_in_degrees(const std::string& crs);
/// Also true if either is empty.
bool same_crs(const std::string& first, const std::string& second);
/// Its number in the EPSG register, or empty.
std::string epsg_code(const std::string& crs);

/// From one coordinate system to another. Longitude comes before latitude.
void transform_points(const std::string& from, const std::string& to, std::span<Point> points);

/// Whether the numbers could be longitudes and latitudes.
bool fits_degrees(const Box& box);
/// The same meridian, within 180° of `middle`.
double longitude_near(double middle, double longitude);
/// The polygon with more corners on its sides along x or y, which then follow those axes into another system.
std::vector<Point> following_axes(std::span<const Point> corners);

/// A box in a coordinate system, which may be unknown.
struct Area {
  std::string crs;
  Box box;

  /// Its bounds in another system, with longitudes near those of `beside` unless that is empty. An unknown system is
  /// taken to be the same as the other.
  Box box_in(const std::string& other_crs, const Box& beside = {}) const;
};

/// Takes a file's coordinates to a plane on which a unit is a metre on the ground.
class Projection {
 public:
  /// For coordinates that are metres in no known system.
  Projection() = default;

  /// Keeps `crs` if it is true to scale at the middle of `extent`. Degrees, feet and Web Mercator are not: they get a
  /// transverse Mercator projection centred there.
  Projection(const std::string& crs, const Box& extent);

  bool reprojects() const { return source_ != target_; }
  bool from_degrees() const { return from_degrees_; }
  /// The length of the source's horizontal unit in metres, or 1 for degrees.
  double source_unit() const { return source_unit_; }
  /// The largest relative error of lengths within the extent.
  double distortion() const { return distortion_; }
  /// The plane's coordinate system as WKT, or empty.
  const std::string& crs() const { return target_; }
  /// The file's, likewise.
  const std::string& source_crs() const { return source_; }

  /// Throws an InputError for a point that cannot be projected.
  void to_plane(std::span<Point> points) const;
  void from_plane(std::span<Point> points) const;

 private:
  std::string source_;
  std::string target_;
  Point middle_;  ///< in the source's coordinates, whose longitudes may run to 360°
  bool from_degrees_ = false;
  double source_unit_ = 1;
  double distortion_ = 0;
};

}  // namespace fieldscope

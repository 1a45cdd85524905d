#pragma once

#include <optional>
#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope::hydro {

/// Where on the earth a mesh's plane lies.
class Geography {
 public:
  /// Nothing if the mesh has no coordinate system, or only a local one.
  static std::optional<Geography> of(const Mesh& mesh);

  /// Longitude and latitude of a point of the mesh. Longitudes run on across the date line.
  Point degrees_at(Point point) const;
  /// The unit vector on the plane that points north, at each longitude and latitude.
  std::vector<Point> north_at(std::vector<Point> degrees) const;

 private:
  explicit Geography(const Mesh& mesh);

  std::string crs_;
  Box bounds_;
  std::vector<Point> lattice_;  ///< degrees at even steps over the bounds, as projecting every cell is slow
};

/// Throws an InputError that says that `what` needs a coordinate system.
const Geography& required(const std::optional<Geography>& geography, const char* what);

/// A vector along the plane's axes, from its components towards east and north.
Point along_axes(Point east_and_north, Point north);

}  // namespace fieldscope::hydro

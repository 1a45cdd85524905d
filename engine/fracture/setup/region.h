#pragma once

#include <optional>

#include "engine/fracture/settings.h"
#include "engine/io/solid_mesh.h"

namespace fieldscope::fracture {

/// z is `missing_z` if the case leaves it out. Throws an InputError for `key` if that is NaN in three dimensions.
Point3 point_of(const Coordinates& coordinates, int dimension, const std::string& key, double missing_z = NAN);

/// The point of an outline at a height along the axis of its extrusion.
Point3 lifted(Point point, int axis, double height);
/// The sides of an extruded path.
std::vector<Triangle> walls_of(std::span<const Point> path, int axis, double from, double to);

void include(Box3& box, Point3 point);
inline constexpr Box3 empty_box{{never, never, never}, {-never, -never, -never}};

/// Tells whether triangles surround a point, by how many of them a ray along an axis crosses.
class Enclosure {
 public:
  Enclosure(std::vector<Triangle> triangles, int ray_axis);
  bool contains(Point3 point) const;
  const Box3& bounds() const { return bounds_; }

 private:
  Point across(Point3 point) const { return {point[(axis_ + 1) % 3], point[(axis_ + 2) % 3]}; }
  Vector2<int> bin_of(Point3 point) const;

  std::vector<Triangle> triangles_;
  int axis_;
  Box3 bounds_ = empty_box;
  int side_;
  std::vector<std::vector<std::int32_t>> bins_;
};

/// A box, a sphere, a cylinder, an extrusion or an STL surface, in metres.
class Region {
 public:
  /// `key` is the path of its record.
  Region(const RegionSettings& settings, const BodySettings& body, const std::string& key);

  bool contains(Point3 point) const;
  /// Infinite where it reaches right through.
  const Box3& bounds() const { return bounds_; }
  Point3 centre() const { return centre_; }

 private:
  void extend_along_axis(const RegionSettings& settings, int dimension, const std::string& key);

  Form form_;
  int axis_;
  double radius_;
  Point3 centre_;
  Box3 bounds_ = empty_box;
  std::optional<Enclosure> enclosure_;
};

}  // namespace fieldscope::fracture

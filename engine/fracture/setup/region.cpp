#include "engine/fracture/setup/region.h"

#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"

namespace fieldscope::fracture {

Point3 point_of(const Coordinates& coordinates, int dimension, const std::string& key, double missing_z) {
  const bool flat = dimension == 2;
  if (coordinates.size() == 3 && !flat) return {coordinates[0], coordinates[1], coordinates[2]};
  if (coordinates.size() == 2 && !std::isnan(missing_z)) return {coordinates[0], coordinates[1], missing_z};
  if ((coordinates.size() == 2 || coordinates.size() == 3) && flat)
    return {coordinates[0], coordinates[1], std::isnan(missing_z) ? 0 : missing_z};
  throw InputError(flat ? "must be [x, y]" : "must be [x, y, z], since body.space is \"3d\"", key);
}

Point3 lifted(Point point, int axis, double height) {
  if (axis == 0) return {height, point.y, point.x};
  return axis == 1 ? Point3{point.x, height, point.y} : Point3{point.x, point.y, height};
}

std::vector<Triangle> walls_of(std::span<const Point> path, int axis, double from, double to) {
  std::vector<Triangle> walls;
  for (std::size_t k = 1; k < path.size(); ++k) {
    const Point3 first = lifted(path[k - 1], axis, from);
    const Point3 opposite = lifted(path[k], axis, to);
    walls.push_back({first, lifted(path[k], axis, from), opposite});
    walls.push_back({first, opposite, lifted(path[k - 1], axis, to)});
  }
  return walls;
}

void include(Box3& box, Point3 point) {
  for (int axis = 0; axis < 3; ++axis) {
    box.min[axis] = std::min(box.min[axis], point[axis]);
    box.max[axis] = std::max(box.max[axis], point[axis]);
  }
}

Region::Region(const RegionSettings& settings, const BodySettings& body, const std::string& key)
    : form_(settings.form), axis_(settings.axis), radius_(settings.radius) {
  const int dimension = body.dimension();
  if (form_ == Form::box) {
    include(bounds_, point_of(settings.min, dimension, key + ".min", -never));
    include(bounds_, point_of(settings.max, dimension, key + ".max", never));
    if (settings.min.size() != settings.max.size()) throw InputError("needs as many numbers as min", key + ".max");
  } else if (form_ == Form::stl) {
    if (dimension == 2) throw InputError("an STL surface needs body.space = \"3d\"", key + ".file");
    std::vector<Triangle> surface = blaming(key + ".file", [&] { return read_stl(settings.file); });
    for (Triangle& triangle : surface) {
      for (Point3& corner : triangle) corner = corner * body.unit;
    }
    bounds_ = enclosure_.emplace(std::move(surface), 0).bounds();
  } else if (form_ == Form::extrusion) {
    std::vector<Point> path = settings.outline.outline();
    path.push_back(path.front());
    bounds_ = enclosure_.emplace(walls_of(path, axis_, -1, 1), axis_ == 0 ? 2 : 0).bounds();
  } else {
    const bool along_z = form_ == Form::cylinder && axis_ == 2;
    centre_ = point_of(settings.centre, dimension, key + ".centre", along_z ? 0 : NAN);
    bounds_ = {centre_ - Point3{radius_, radius_, radius_}, centre_ + Point3{radius_, radius_, radius_}};
  }
  if (form_ == Form::extrusion || form_ == Form::cylinder) extend_along_axis(settings, dimension, key);
}

void Region::extend_along_axis(const RegionSettings& settings, int dimension, const std::string& key) {
  if (dimension == 2 && form_ == Form::extrusion && axis_ != 2)
    throw InputError("must be z in a plane body", key + ".axis");
  const bool through = settings.range.empty() || axis_ == dimension;
  bounds_.min[axis_] = through ? -never : std::ranges::min(settings.range);
  bounds_.max[axis_] = through ? never : std::ranges::max(settings.range);
  centre_[axis_] = through ? 0 : bounds_.centre()[axis_];
}

bool Region::contains(Point3 point) const {
  for (int axis = 0; axis < 3; ++axis) {
    const double rounding = 1e-9 * std::abs(point[axis]) + 1e-15;
    if (point[axis] < bounds_.min[axis] - rounding || point[axis] > bounds_.max[axis] + rounding) return false;
  }
  if (form_ == Form::box) return true;
  if (form_ == Form::extrusion || form_ == Form::cylinder) point[axis_] = form_ == Form::cylinder ? centre_[axis_] : 0;
  if (enclosure_) return enclosure_->contains(point);
  return dot(point - centre_, point - centre_) <= radius_ * radius_ * (1 + 1e-9);
}

}  // namespace fieldscope::fracture

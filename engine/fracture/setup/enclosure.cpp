#include <algorithm>
#include <cmath>

#include "engine/fracture/setup/region.h"

namespace fieldscope::fracture {

Enclosure::Enclosure(std::vector<Triangle> triangles, int ray_axis)
    : triangles_(std::move(triangles)),
      axis_(ray_axis),
      side_(std::clamp(static_cast<int>(4 * std::sqrt(triangles_.size())), 1, 256)),
      bins_(static_cast<std::size_t>(side_) * side_) {
  for (const Triangle& triangle : triangles_) {
    for (const Point3 corner : triangle) include(bounds_, corner);
  }
  for (std::int32_t index = 0; index < std::ssize(triangles_); ++index) {
    const auto& [a, b, c] = triangles_[index];
    if (cross(across(b - a), across(c - a)) == 0) continue;
    Box3 box = empty_box;
    for (const Point3 corner : triangles_[index]) include(box, corner);
    const auto low = bin_of(box.min);
    const auto high = bin_of(box.max);
    for (int y = low.y; y <= high.y; ++y) {
      for (int x = low.x; x <= high.x; ++x) bins_[y * side_ + x].push_back(index);
    }
  }
}

Vector2<int> Enclosure::bin_of(Point3 point) const {
  const auto bin = [&](double offset, double size) {
    return static_cast<int>(std::clamp(offset / (size + 1e-300) * side_, 0.0, side_ - 1.0));
  };
  const Point offset = across(point - bounds_.min);
  const Point size = across(bounds_.size());
  return {bin(offset.x, size.x), bin(offset.y, size.y)};
}

bool Enclosure::contains(Point3 point) const {
  // Lattices and drawings share round numbers, so the ray is moved off any edge that it might graze.
  const Point3 size = bounds_.size();
  point = point + Point3{1.1e-9 * size.x, 1.73e-9 * size.y, 2.71e-9 * size.z};
  const auto bin = bin_of(point);
  bool inside = false;
  for (const std::int32_t index : bins_[bin.y * side_ + bin.x]) {
    const auto& [a, b, c] = triangles_[index];
    const Point3 shares{cross(across(b - point), across(c - point)), cross(across(c - point), across(a - point)),
                        cross(across(a - point), across(b - point))};
    if ((shares.x > 0) != (shares.y > 0) || (shares.x > 0) != (shares.z > 0)) continue;
    inside ^= dot(shares, {a[axis_], b[axis_], c[axis_]}) / (shares.x + shares.y + shares.z) > point[axis_];
  }
  return inside;
}

}  // namespace fieldscope::fracture

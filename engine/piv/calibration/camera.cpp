#include "engine/piv/calibration/camera.h"

#include <cmath>

namespace fieldscope::piv {

Point3 Wall::apparent(Point3 point) const {
  const double distance = length(to_wet_face);
  const Point3 normal = to_wet_face * (1 / distance);
  const std::array paths{dot(camera, normal) - distance - thickness, thickness, distance - dot(point, normal)};
  const double depth = paths[0] + paths[1] + paths[2];
  const Point3 aside = point - camera - normal * dot(point - camera, normal);
  const double offset = length(aside);
  if (offset == 0) return point;

  // Newton's method for the tangent t in the air: the sum over the media of path × tangent is the offset.
  double tangent = offset / depth;
  for (int step = 0; step < 20; ++step) {
    double sum = 0;
    double slope = 0;
    for (std::size_t medium = 0; medium < paths.size(); ++medium) {
      const double ratio = indices[0] / indices.at(medium);
      const double square = 1 + (1 - ratio * ratio) * tangent * tangent;
      const double factor = paths.at(medium) * ratio / std::sqrt(square);
      sum += factor * tangent;
      slope += factor / square;
    }
    tangent += (offset - sum) / slope;
    if (std::abs(offset - sum) < 1e-9 * offset) break;
  }
  return point + aside * (depth * tangent / offset - 1);
}

Point Lens::pixel_of(Point ideal) const {
  const auto [x, y] = ideal;
  const double s = x * x + y * y;
  const double growth = 1 + s * (radial[0] + s * (radial[1] + s * radial[2]));
  const double across = x * growth + decentring[0] * (s + 2 * x * x) + 2 * decentring[1] * x * y;
  const double up = y * growth + decentring[1] * (s + 2 * y * y) + 2 * decentring[0] * x * y;
  return centre + Point{unit.x * (across - std::sin(shear) * up), unit.y * std::cos(shear) * up} * stretch;
}

std::array<double, Polynomial::terms> Polynomial::basis(Point3 point) const {
  const double x = (point.x - centre.x) / half_size.x;
  const double y = (point.y - centre.y) / half_size.y;
  const double z = (point.z - centre.z) / half_size.z;
  return {1,         x,         y,         z,         x * x,     x * y,     y * y,     x * z,     y * z,    z * z,
          x * x * x, x * x * y, x * y * y, y * y * y, x * x * z, x * y * z, y * y * z, x * z * z, y * z * z};
}

Point Polynomial::operator()(Point3 point) const {
  Point sum;
  for (std::size_t term = 0; const double value : basis(point)) sum = sum + coefficients.at(term++) * value;
  return sum;
}

Point Camera::operator()(Point3 point) const {
  const Point3 seen = wall ? wall->apparent(point) : point;
  const auto row = [&](std::size_t first) {
    return dot({matrix[first], matrix[first + 1], matrix[first + 2]}, seen) + matrix[first + 3];
  };
  Point pixel = lens.pixel_of(Point{row(0), row(4)} * (1 / row(8)));
  for (const Polynomial& polynomial : polynomials) pixel = pixel + polynomial(point);
  return pixel;
}

std::array<Point3, 2> Camera::gradients(Point3 point, double step) const {
  std::array<Point3, 2> both;
  for (int axis = 0; axis < 3; ++axis) {
    Point3 half;
    half[axis] = step / 2;
    const Point slope = ((*this)(point + half) - (*this)(point - half)) * (1 / step);
    both[0][axis] = slope.x;
    both[1][axis] = slope.y;
  }
  return both;
}

Box3 bounds_of(std::span<const Mark> marks) {
  Box3 box{marks.front().place, marks.front().place};
  for (const Mark& mark : marks) {
    for (int axis = 0; axis < 3; ++axis) {
      box.min[axis] = std::min(box.min[axis], mark.place[axis]);
      box.max[axis] = std::max(box.max[axis], mark.place[axis]);
    }
  }
  return box;
}

}  // namespace fieldscope::piv

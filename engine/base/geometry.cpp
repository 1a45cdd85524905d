#include "engine/base/geometry.h"

#include <array>
#include <cmath>
#include <numbers>

#include "engine/base/space.h"

namespace fieldscope {

double length(Point3 vector) { return std::sqrt(dot(vector, vector)); }

double length(Point vector) { return std::sqrt(dot(vector, vector)); }

Box bounds_of(std::span<const Point> points) {
  Box box;
  for (const Point point : points) box.include(point);
  return box;
}

bool polygon_contains(std::span<const Point> corners, Point point) {
  bool inside = false;
  Point from = corners.back();
  for (const Point to : corners) {
    if (crosses_ray(point, from, to)) inside = !inside;
    from = to;
  }
  return inside;
}

void for_each_run(std::span<const Point> corners, bool inside, int row, int columns,
                  const std::function<void(int, int)>& visit) {
  std::vector<int> crossings;
  if (!inside) crossings = {0, columns};
  for (std::size_t i = 0; i < corners.size(); ++i) {
    const Point a = corners[i];
    const Point b = corners[(i + 1) % corners.size()];
    if ((a.y > row) == (b.y > row)) continue;
    const double x = a.x + (row - a.y) * (b.x - a.x) / (b.y - a.y);
    crossings.push_back(static_cast<int>(std::ceil(std::clamp(x, 0.0, 1.0 * columns))));
  }
  std::ranges::sort(crossings);
  for (std::size_t i = 0; i < crossings.size(); i += 2) visit(crossings[i], crossings[i + 1]);
}

double distance_to_segment(Point point, Point from, Point to) {
  const Point along = to - from;
  const double share = std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
  return length(point - from - along * share);
}

bool Shape::contains(Point point) const {
  return radius > 0 ? length(point - points.front()) <= radius : polygon_contains(points, point);
}

std::vector<Point> Shape::outline() const {
  if (radius <= 0) return points;
  constexpr int sides = 360;
  std::vector<Point> corners;
  for (int corner = 0; corner < sides; ++corner) {
    const double angle = 2 * std::numbers::pi * corner / sides;
    corners.push_back(points.front() + Point{std::cos(angle), std::sin(angle)} * radius);
  }
  return corners;
}

Point Grid::to_pixel(Point point) const {
  const Point offset = point - corner;
  const double area = cross(column_step, row_step);
  return {cross(offset, row_step) / area, cross(column_step, offset) / area};
}

Box Grid::bounds() const {
  const Point across = column_step * columns;
  const Point down = row_step * rows;
  return bounds_of(std::array{corner, corner + across, corner + down, corner + across + down});
}

}  // namespace fieldscope

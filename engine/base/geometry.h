#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <string>
#include <vector>

namespace fieldscope {

template <class Real>
struct Vector2 {
  Real x = 0;
  Real y = 0;

  constexpr bool operator==(const Vector2&) const = default;
  constexpr Vector2 operator+(Vector2 other) const { return {x + other.x, y + other.y}; }
  constexpr Vector2 operator-(Vector2 other) const { return {x - other.x, y - other.y}; }
  constexpr Vector2 operator*(Real factor) const { return {x * factor, y * factor}; }
};

using Point = Vector2<double>;

template <class Real>
constexpr Real dot(Vector2<Real> a, Vector2<Real> b) {
  return a.x * b.x + a.y * b.y;
}

template <class Real>
constexpr Real cross(Vector2<Real> a, Vector2<Real> b) {
  return a.x * b.y - a.y * b.x;
}

/// A quarter turn clockwise, which takes a side of an anticlockwise polygon to its outward normal.
template <class Real>
constexpr Vector2<Real> turned_right(Vector2<Real> v) {
  return {v.y, -v.x};
}

double length(Point vector);

/// A rectangle along the axes. It is empty until it includes a point.
struct Box {
  Point min{std::numeric_limits<double>::infinity(), std::numeric_limits<double>::infinity()};
  Point max{-std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

  constexpr bool operator==(const Box&) const = default;
  constexpr double width() const { return max.x - min.x; }
  constexpr double height() const { return max.y - min.y; }
  constexpr Point centre() const { return (min + max) * 0.5; }
  constexpr bool contains(Point p) const { return p.x >= min.x && p.x <= max.x && p.y >= min.y && p.y <= max.y; }
  constexpr void include(Point p) {
    min = {std::min(min.x, p.x), std::min(min.y, p.y)};
    max = {std::max(max.x, p.x), std::max(max.y, p.y)};
  }
};

Box bounds_of(std::span<const Point> points);

/// Whether a side crosses the ray from a point towards greater x.
constexpr bool crosses_ray(Point point, Point from, Point to) {
  return (from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y);
}

/// By the even-odd rule. The last corner is joined to the first.
bool polygon_contains(std::span<const Point> corners, Point point);

/// Calls `visit(first, end)` for the runs of a row of pixels that lie inside a polygon, or else outside. Here the
/// centres of pixels are whole numbers.
void for_each_run(std::span<const Point> corners, bool inside, int row, int columns,
                  const std::function<void(int, int)>& visit);

double distance_to_segment(Point point, Point from, Point to);

/// A region of the plane: a polygon, or a circle around a single point.
struct Shape {
  std::vector<Point> points;
  double radius = 0;  ///< positive for a circle

  bool operator==(const Shape&) const = default;
  bool contains(Point point) const;
  /// The corners of the polygon, or of one close to the circle.
  std::vector<Point> outline() const;
};

/// An open path through two or more points.
struct Polyline {
  std::vector<Point> points;
};

/// Where the pixels of a raster lie. It may be north-up, south-up or rotated.
struct Grid {
  int columns = 0;
  int rows = 0;
  Point corner;             ///< the outer corner of the first pixel
  Point column_step{1, 0};  ///< from one column to the next
  Point row_step{0, 1};
  std::string crs;  ///< WKT, or empty if unknown

  bool operator==(const Grid&) const = default;
  std::size_t size() const { return static_cast<std::size_t>(columns) * static_cast<std::size_t>(rows); }
  Point centre(int column, int row) const { return corner + column_step * (column + 0.5) + row_step * (row + 0.5); }
  /// Column and row, with fractions: the first pixel covers [0, 1)².
  Point to_pixel(Point point) const;
  Box bounds() const;
};

}  // namespace fieldscope

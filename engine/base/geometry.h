#pragma once

#include <algorithm>
#include <limits>
#include <span>
#include <vector>

namespace fieldscope {

struct Point {
  double x = 0;
  double y = 0;

  constexpr bool operator==(const Point&) const = default;
  constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
  constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
  constexpr Point operator*(double factor) const { return {x * factor, y * factor}; }
};

constexpr double dot(Point a, Point b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Point a, Point b) { return a.x * b.y - a.y * b.x; }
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

/// By the even-odd rule. The last corner is joined to the first.
bool polygon_contains(std::span<const Point> corners, Point point);

double distance_to_segment(Point point, Point from, Point to);

/// A region of the plane: a polygon, or a circle around a single point.
struct Shape {
  std::vector<Point> points;
  double radius = 0;  ///< positive for a circle

  bool contains(Point point) const;
  /// A closed line along the edge.
  std::vector<Point> outline() const;
};

}  // namespace fieldscope

#pragma once

// Where a particle's path meets an edge or a solid. All in metres.

#include "engine/plasma/method/model.h"

namespace fieldscope::plasma {

struct Hit {
  int wall = none;
  double way = 1;  ///< along the path
  Point normal;
};

struct WallGeometry {
  Domain domain;
  const Obstacle* obstacles;
  int obstacle_count;
  const Segment* segments;

  /// The first wall that the path enters. At a tie, a solid comes before an edge, and a later before an earlier.
  FS_HOST_DEVICE Hit first_hit(Point start, Point path) const {
    Hit hit;
    const Point end = start + path;
    const Point size = domain.size();
    const auto leaves = [&](int edge, double beyond, double speed, Point normal) {
      if (beyond >= 0 && speed > 0) offer(hit, {edge, 1 - beyond / speed, normal});
    };
    if (!domain.periodic_x()) {
      leaves(0, -end.x, -path.x, {1, 0});
      leaves(1, end.x - size.x, path.x, {-1, 0});
    }
    if (!domain.periodic_y()) {
      leaves(2, -end.y, -path.y, {0, 1});
      leaves(3, end.y - size.y, path.y, {0, -1});
    }
    for (int i = 0; i < obstacle_count; ++i) {
      const Obstacle& obstacle = obstacles[i];
      const Box& box = obstacle.bounds;
      if (larger(start.x, end.x) < box.min.x || smaller(start.x, end.x) > box.max.x ||
          larger(start.y, end.y) < box.min.y || smaller(start.y, end.y) > box.max.y)
        continue;
      if (obstacle.radius > 0) enter_circle(hit, obstacle, start, path);
      for (int side = obstacle.sides.first; side < obstacle.sides.end(); ++side)
        enter_side(hit, obstacle.wall, segments[side], start, path);
    }
    return hit;
  }

  /// The wall of a solid that holds the point, or `none`.
  FS_HOST_DEVICE int solid_at(Point point) const {
    for (int i = obstacle_count - 1; i >= 0; --i) {
      const Obstacle& obstacle = obstacles[i];
      if (!obstacle.bounds.contains(point)) continue;
      bool inside = dot(point - obstacle.centre, point - obstacle.centre) < obstacle.radius * obstacle.radius;
      for (int side = obstacle.sides.first; side < obstacle.sides.end(); ++side)
        inside ^= crosses_ray(point, segments[side].from, segments[side].to);
      if (inside) return obstacle.wall;
    }
    return none;
  }

 private:
  static constexpr double slack = 1e-9;

  FS_HOST_DEVICE static void offer(Hit& hit, Hit other) {
    other.way = larger(other.way, 0.0);
    if (other.way <= hit.way + slack) hit = other;
  }

  FS_HOST_DEVICE static void enter_side(Hit& hit, int wall, Segment side, Point start, Point path) {
    const Point along = side.to - side.from;
    const double approach = cross(along, path);
    if (approach <= 0) return;
    const double way = cross(along, side.from - start) / approach;
    const double share = cross(start - side.from, path) / approach;
    if (way >= -slack && share >= -slack && share <= 1 + slack) offer(hit, {wall, way, side.normal()});
  }

  FS_HOST_DEVICE static void enter_circle(Hit& hit, const Obstacle& circle, Point start, Point path) {
    const Point offset = start - circle.centre;
    const double approach = -dot(offset, path);
    const double spread = approach * approach - dot(path, path) * (dot(offset, offset) - circle.radius * circle.radius);
    if (approach <= 0 || spread < 0) return;
    const double way = (approach - std::sqrt(spread)) / dot(path, path);
    if (way >= -slack) offer(hit, {circle.wall, way, (offset + path * way) * (1 / circle.radius)});
  }
};

}  // namespace fieldscope::plasma

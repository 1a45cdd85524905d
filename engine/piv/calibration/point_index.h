#pragma once

#include <cmath>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/io/image.h"

namespace fieldscope::piv {

/// Finds the points of an image that lie near a place.
class PointIndex {
 public:
  PointIndex(std::vector<Point> points, ImageSize size, int cell_side)
      : points_(std::move(points)),
        side_(cell_side),
        cells_{size.columns / side_ + 1, size.rows / side_ + 1},
        members_(cells_.area()) {
    for (int i = 0; const Point point : points_)
      members_[cells_.index(cell(point.x, cells_.columns), cell(point.y, cells_.rows))].push_back(i++);
  }

  const std::vector<Point>& points() const { return points_; }

  /// Calls `visit(index)` for each point within `radius`.
  template <class Visit>
  void near(Point place, double radius, const Visit& visit) const {
    for (int row = cell(place.y - radius, cells_.rows); row <= cell(place.y + radius, cells_.rows); ++row) {
      for (int column = cell(place.x - radius, cells_.columns); column <= cell(place.x + radius, cells_.columns);
           ++column) {
        for (const int i : members_[cells_.index(column, row)]) {
          if (dot(points_[i] - place, points_[i] - place) <= radius * radius) visit(i);
        }
      }
    }
  }

  /// The nearest within `radius`, or -1.
  int nearest(Point place, double radius) const {
    int best = -1;
    near(place, radius, [&](int i) {
      if (best < 0 || length(points_[i] - place) < length(points_[best] - place)) best = i;
    });
    return best;
  }

 private:
  int cell(double coordinate, int count) const {
    return static_cast<int>(std::fmin(std::fmax(coordinate / side_, 0), count - 1));
  }

  std::vector<Point> points_;
  int side_;
  ImageSize cells_;
  std::vector<std::vector<int>> members_;
};

}  // namespace fieldscope::piv

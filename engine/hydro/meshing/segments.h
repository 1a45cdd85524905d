#pragma once

#include <vector>

#include "engine/hydro/meshing/box_tree.h"
#include "engine/io/region.h"

namespace fieldscope::hydro::meshing {

/// It may be a single point.
struct Segment {
  Point from;
  Point to;

  Point middle() const { return (from + to) * 0.5; }
  double distance_to(Point point) const;
  Box bounds() const;
};

std::vector<Segment> segments_of(const Region& region);
std::vector<Segment> segments_along(const std::vector<Point>& line);
/// From corner to corner.
double width_of(const Ring& ring);

class SegmentIndex {
 public:
  explicit SegmentIndex(std::vector<Segment> segments);

  /// To the nearest segment, but at most `limit`.
  double distance_to(Point point, double limit) const;
  /// Segments that only share an end with it do not count.
  bool is_crossed_by(const Segment& other) const;
  /// The segments that cross the ray from a point towards greater x.
  std::vector<std::int32_t> crossed_from(Point point) const;

 private:
  std::vector<Segment> segments_;
  BoxTree tree_;
};

/// Tells quickly where a point lies in a region.
class RegionIndex {
 public:
  static constexpr int outside = -1;

  explicit RegionIndex(const Region& region);

  /// The index of the polygon, or `outside`.
  int polygon_at(Point point) const;
  bool contains(Point point) const { return polygon_at(point) != outside; }
  const SegmentIndex& edges() const { return edges_; }
  const Box& bounds() const { return bounds_; }

 private:
  SegmentIndex edges_;
  std::vector<int> polygons_;  ///< of each edge
  Box bounds_;
};

}  // namespace fieldscope::hydro::meshing

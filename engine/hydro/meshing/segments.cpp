#include "engine/hydro/meshing/segments.h"

#include <array>
#include <cmath>

namespace fieldscope::hydro::meshing {

double Segment::distance_to(Point point) const {
  return from == to ? length(point - from) : distance_to_segment(point, from, to);
}

Box Segment::bounds() const { return bounds_of(std::array{from, to}); }

std::vector<Segment> segments_of(const Region& region) {
  std::vector<Segment> segments;
  for (const Polygon& polygon : region) {
    for (const Ring& ring : polygon) {
      for (std::size_t i = 0; i < ring.size(); ++i) segments.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
  }
  return segments;
}

std::vector<Segment> segments_along(const std::vector<Point>& line) {
  if (line.size() == 1) return {{line[0], line[0]}};
  std::vector<Segment> segments;
  for (std::size_t i = 1; i < line.size(); ++i) segments.push_back({line[i - 1], line[i]});
  return segments;
}

double width_of(const Ring& ring) {
  const Box box = bounds_of(ring);
  return length(box.max - box.min);
}

SegmentIndex::SegmentIndex(std::vector<Segment> segments) : segments_(std::move(segments)) {
  std::vector<Box> boxes(segments_.size());
  std::ranges::transform(segments_, boxes.begin(), &Segment::bounds);
  tree_ = BoxTree(boxes);
}

double SegmentIndex::distance_to(Point point, double limit) const {
  return tree_.least(point, 1, limit, [&](std::int32_t i) { return segments_[i].distance_to(point); });
}

bool SegmentIndex::is_crossed_by(const Segment& other) const {
  const auto parts_ends_of = [](const Segment& line, const Segment& ends) {
    return cross(line.to - line.from, ends.from - line.from) * cross(line.to - line.from, ends.to - line.from) < 0;
  };
  return tree_.any(other.bounds(), [&](std::int32_t i) {
    const Segment& own = segments_[i];
    const auto is_shared = [&](Point end) { return end == own.from || end == own.to; };
    return !is_shared(other.from) && !is_shared(other.to) && parts_ends_of(own, other) && parts_ends_of(other, own);
  });
}

std::vector<std::int32_t> SegmentIndex::crossed_from(Point point) const {
  std::vector<std::int32_t> crossed;
  tree_.any({point, {INFINITY, point.y}}, [&](std::int32_t i) {
    if (crosses_ray(point, segments_[i].from, segments_[i].to)) crossed.push_back(i);
    return false;
  });
  return crossed;
}

RegionIndex::RegionIndex(const Region& region) : edges_(segments_of(region)), bounds_(bounds_of(region)) {
  for (int index = 0; const Polygon& polygon : region) {
    for (const Ring& ring : polygon) polygons_.insert(polygons_.end(), ring.size(), index);
    ++index;
  }
}

int RegionIndex::polygon_at(Point point) const {
  if (!bounds_.contains(point)) return outside;
  // Only the polygon that holds the point is crossed an odd number of times, so the others cancel.
  int odd_one = 0;
  for (const std::int32_t edge : edges_.crossed_from(point)) odd_one ^= polygons_[edge] + 1;
  return odd_one - 1;
}

}  // namespace fieldscope::hydro::meshing

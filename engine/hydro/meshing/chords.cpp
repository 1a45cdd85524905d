#include "engine/hydro/meshing/chords.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <ranges>

#include "engine/base/angles.h"
#include "engine/hydro/meshing/boundary.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr double narrowest_angle = 55 * degree;

/// Anticlockwise, from 0 to 2π.
double turn_between(Point from, Point to) { return std::numbers::pi + std::atan2(-cross(from, to), -dot(from, to)); }

/// Whether well-shaped cells fit between a divided chord and the segments.
bool keeps_clear(const std::vector<Point>& chord, const SegmentIndex& segments) {
  return std::ranges::all_of(segments_along(chord), [&](const Segment& edge) {
    const double room = 0.75 * length(edge.to - edge.from);
    return !segments.is_crossed_by(edge) && segments.distance_to(edge.middle(), room) >= room / 2 &&
           (edge.to == chord.back() || segments.distance_to(edge.to, room) >= room);
  });
}

/// Closed paths through points, each of which names its successor.
struct Loops {
  std::vector<Point> points;
  std::vector<std::int32_t> next;
  std::vector<std::ptrdiff_t> ring_of;  ///< each point, once they are traced

  /// Leads from the point `start` through new points to `end`.
  void lead(std::int32_t start, const auto& through, std::int32_t end) {
    for (const Point point : through) {
      start = next[start] = static_cast<std::int32_t>(points.size());
      points.push_back(point);
      next.push_back(end);
    }
  }

  std::vector<Ring> trace() {
    std::vector<Ring> rings;
    ring_of.assign(points.size(), -1);
    for (std::size_t first = 0; first < points.size(); ++first) {
      if (ring_of[first] < 0) rings.emplace_back();
      for (std::size_t i = first; ring_of[i] < 0; i = next[i]) {
        ring_of[i] = std::ssize(rings) - 1;
        rings.back().push_back(points[i]);
      }
    }
    return rings;
  }
};

}  // namespace

Cutter::Cutter(const Polygon& polygon, const SizeField& sizes)
    : sizes_(sizes), sides_(segments_of({polygon})), index_(sides_) {
  for (const Ring& ring : polygon) {
    const auto first = static_cast<std::int32_t>(after_.size());
    const auto count = static_cast<std::int32_t>(ring.size());
    for (std::int32_t i = 0; i < count; ++i) {
      before_.push_back(first + (i + count - 1) % count);
      after_.push_back(first + (i + 1) % count);
    }
  }
}

Region Cutter::cut_along(const StraightLine& line) const {
  const std::vector crossed = sides_across(line);
  std::vector<Chord> chords;
  for (std::size_t i = 0; i + 1 < crossed.size(); i += 2) {
    if (std::optional chord = chord_between(crossed[i], crossed[i + 1], chords)) chords.push_back(std::move(*chord));
  }
  Region parts;
  std::vector<Ring> islands;
  for (Ring& ring : rings_between(std::move(chords)))
    (area_of(ring) > 0 ? parts.emplace_back() : islands).push_back(std::move(ring));
  const RegionIndex index(parts);
  for (Ring& island : islands) parts.at(index.polygon_at(island.front())).push_back(std::move(island));
  return parts;
}

/// In their order along the line, which thus enters the water at every other one.
std::vector<std::int32_t> Cutter::sides_across(const StraightLine& line) const {
  std::vector<double> heights;
  heights.reserve(sides_.size());
  for (const Segment& side : sides_) heights.push_back(dot(line.normal, side.from) - line.offset);
  std::vector<std::pair<double, std::int32_t>> crossings;
  for (std::int32_t i = 0; i < std::ssize(sides_); ++i) {
    if ((heights[i] > 0) == (heights[after_[i]] > 0)) continue;
    const auto [from, to] = sides_[i];
    crossings.emplace_back(cross(line.normal, from + (to - from) * (heights[i] / (heights[i] - heights[after_[i]]))),
                           i);
  }
  std::ranges::sort(crossings);
  return crossings | std::views::values | std::ranges::to<std::vector>();
}

std::vector<std::int32_t> Cutter::corners_around(std::int32_t side) const {
  constexpr int each_way = 4;
  std::vector corners{side, after_[side]};
  for (int i = 1; i < each_way; ++i)
    corners.insert(corners.end(), {before_[corners.end()[-2]], after_[corners.back()]});
  std::ranges::sort(corners);
  corners.erase(std::ranges::unique(corners).begin(), corners.end());
  return corners;
}

/// Between a chord and the two sides at its corner. Negative if it sets out over land.
double Cutter::least_angle(std::int32_t corner, std::int32_t towards) const {
  const auto [here, ahead] = sides_[corner];
  const double to_chord = turn_between(ahead - here, sides_[towards].from - here);
  return std::min(to_chord, turn_between(ahead - here, sides_[before_[corner]].from - here) - to_chord);
}

std::optional<Cutter::Chord> Cutter::chord_between(std::int32_t first_side, std::int32_t second_side,
                                                   const std::vector<Chord>& others) const {
  constexpr int most_trials = 8;
  std::vector<Segment> other_lines;
  std::vector starts = corners_around(first_side);
  std::vector ends = corners_around(second_side);
  for (const Chord& other : others) {
    other_lines.push_back({other.points.front(), other.points.back()});
    for (const std::int32_t taken : {other.from, other.to}) {
      std::erase(starts, taken);
      std::erase(ends, taken);
    }
  }
  std::vector<std::tuple<double, std::int32_t, std::int32_t>> choices;
  for (const auto [from, to] : std::views::cartesian_product(starts, ends)) {
    if (length(sides_[to].from - sides_[from].from) < shortest_side * sizes_.at(sides_[from].from)) continue;
    const double angle = std::min(least_angle(from, to), least_angle(to, from));
    if (angle >= narrowest_angle) choices.emplace_back(angle, from, to);
  }
  std::ranges::sort(choices, std::greater());
  const SegmentIndex other_chords(std::move(other_lines));
  for (const auto& [angle, from, to] : choices | std::views::take(most_trials)) {
    std::vector points = divided({sides_[from].from, sides_[to].from}, sizes_);
    points.push_back(sides_[to].from);
    if (keeps_clear(points, index_) && keeps_clear(points, other_chords)) return Chord{from, to, std::move(points)};
  }
  return {};
}

/// Leaves out the chords that part nothing, or that only tie islands together.
std::vector<Ring> Cutter::rings_between(std::vector<Chord> chords) const {
  Loops loops{sides_ | std::views::transform(&Segment::from) | std::ranges::to<std::vector>(), after_};
  for (const auto& [from, to, points] : chords) {
    loops.lead(from, points | std::views::drop(1), after_[to]);
    loops.lead(to, points | std::views::reverse | std::views::drop(1), after_[from]);
  }
  std::vector<Ring> rings = loops.trace();
  const auto is_idle = [&](const Chord& chord) {
    const std::ptrdiff_t left = loops.ring_of[chord.from];
    const std::ptrdiff_t right = loops.ring_of[chord.to];
    return left == right || area_of(rings[left]) < 0 || area_of(rings[right]) < 0;
  };
  return std::erase_if(chords, is_idle) > 0 ? rings_between(std::move(chords)) : std::move(rings);
}

}  // namespace fieldscope::hydro::meshing

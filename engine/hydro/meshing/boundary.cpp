#include "engine/hydro/meshing/boundary.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>
#include <utility>

namespace fieldscope::hydro::meshing {
namespace {

constexpr double least_bend = 0.01;  // the area that a corner adds, over the square of the size

/// Gmsh cannot mesh between rings that touch.
Region pulled_apart(Region region, const SizeField& sizes) {
  std::set<std::pair<double, double>> seen;
  double gap = INFINITY;
  for (const Segment& side : segments_of(region)) {
    if (!seen.emplace(side.from.x, side.from.y).second) gap = std::min(gap, 1e-3 * sizes.at(side.from));
  }
  return std::isinf(gap) ? std::move(region) : shrunk(region, gap);
}

void divide_sides(Ring& ring, const SizeField& sizes) {
  for (const Segment& side : segments_of({{std::exchange(ring, {})}})) ring.append_range(divided(side, sizes));
}

/// Visvalingam's method: the corner that adds the least area goes first, unless its triangle holds another corner.
class Simplifier {
 public:
  Simplifier(const Region& region, const SizeField& sizes) {
    std::vector<Box> boxes;
    for (const Polygon& polygon : region) {
      for (const Ring& ring : polygon) {
        const auto first = static_cast<std::int32_t>(corners_.size());
        const auto count = static_cast<std::int32_t>(ring.size());
        for (std::int32_t i = 0; i < count; ++i) {
          corners_.push_back({ring[i], sizes.at(ring[i]), first + (i + count - 1) % count, first + (i + 1) % count});
          boxes.push_back({ring[i], ring[i]});
        }
      }
    }
    tree_ = BoxTree(boxes);
    // A corner that blocks another may itself go later.
    while (remove_corners() > 0) {
    }
  }

  void apply_to(Region& region) const {
    auto corner = corners_.begin();
    for (Polygon& polygon : region) {
      for (Ring& ring : polygon) {
        const auto end = corner + std::ssize(ring);
        for (ring.clear(); corner != end; ++corner) {
          if (!corner->removed) ring.push_back(corner->position);
        }
      }
    }
  }

 private:
  struct Corner {
    Point position;
    double size;
    std::int32_t before;
    std::int32_t after;
    bool removed = false;
  };

  std::array<Point, 3> triangle_of(const Corner& corner) const {
    return {corners_[corner.before].position, corner.position, corners_[corner.after].position};
  }

  double bend_of(std::int32_t index) const {
    const auto [a, b, c] = triangle_of(corners_[index]);
    return std::abs(cross(b - a, c - b)) / (2 * corners_[index].size * corners_[index].size);
  }

  bool can_go(std::int32_t index) const {
    const Corner& corner = corners_[index];
    if (corners_[corner.after].after == corner.before) return false;
    const std::array triangle = triangle_of(corner);
    const auto [a, b, c] = triangle;
    if (std::min(length(b - a), length(c - b)) >= shortest_side * corner.size && bend_of(index) >= least_bend)
      return false;
    return !tree_.any(bounds_of(triangle), [&](std::int32_t other) {
      if (corners_[other].removed || other == index || other == corner.before || other == corner.after) return false;
      const Point position = corners_[other].position;
      return polygon_contains(triangle, position) ||
             distance_to_segment(position, triangle[0], triangle[2]) < 1e-4 * corner.size;
    });
  }

  std::size_t remove_corners() {
    std::set<std::pair<double, std::int32_t>> queue;
    for (std::int32_t i = 0; i < std::ssize(corners_); ++i) {
      if (!corners_[i].removed) queue.emplace(bend_of(i), i);
    }
    std::size_t removed = 0;
    while (!queue.empty()) {
      const std::int32_t index = queue.extract(queue.begin()).value().second;
      if (!can_go(index)) continue;
      Corner& corner = corners_[index];
      for (const std::int32_t neighbour : {corner.before, corner.after}) queue.erase({bend_of(neighbour), neighbour});
      corners_[corner.before].after = corner.after;
      corners_[corner.after].before = corner.before;
      corner.removed = true;
      ++removed;
      for (const std::int32_t neighbour : {corner.before, corner.after}) queue.emplace(bend_of(neighbour), neighbour);
    }
    return removed;
  }

  std::vector<Corner> corners_;
  BoxTree tree_;
};

}  // namespace

std::vector<Point> divided(const Segment& side, const SizeField& sizes) {
  const double whole = length(side.to - side.from);
  const auto at = [&](double distance) { return side.from + (side.to - side.from) * (distance / whole); };
  std::vector<double> distances{0};
  std::vector<double> cells{0};
  while (distances.back() < whole) {
    const double size = sizes.at(at(distances.back()));
    const double step = std::min(size / 4, whole - distances.back());
    cells.push_back(cells.back() + step / size);
    distances.push_back(step < size / 4 ? whole : distances.back() + step);
  }
  std::vector starts{side.from};
  const auto pieces = static_cast<int>(cells.back() + 0.6);
  for (int piece = 1; piece < pieces; ++piece) {
    const double wanted = cells.back() * piece / pieces;
    const auto i = std::ranges::lower_bound(cells, wanted) - cells.begin();
    starts.push_back(
        at(std::lerp(distances[i - 1], distances[i], (wanted - cells[i - 1]) / (cells[i] - cells[i - 1]))));
  }
  return starts;
}

Region fitted_to_cells(Region region, const SizeField& sizes) {
  const auto divide_all = [&] {
    for (Polygon& polygon : region) {
      for (Ring& ring : polygon) divide_sides(ring, sizes);
    }
  };
  region = pulled_apart(std::move(region), sizes);
  divide_all();  // so that the loss of a corner does not move the whole of a long side
  Simplifier(region, sizes).apply_to(region);
  divide_all();
  return region;
}

}  // namespace fieldscope::hydro::meshing

#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope::hydro::meshing {

/// Its width or height is negative if they lie apart.
inline Box overlap_of(const Box& first, const Box& second) {
  return {{std::max(first.min.x, second.min.x), std::max(first.min.y, second.min.y)},
          {std::min(first.max.x, second.max.x), std::min(first.max.y, second.max.y)}};
}

inline bool overlaps(const Box& first, const Box& second) {
  const Box both = overlap_of(first, second);
  return both.width() >= 0 && both.height() >= 0;
}

/// Zero inside the box.
double distance_to_box(Point point, const Box& box);

/// Finds items, by their index, from their bounding boxes.
class BoxTree {
 public:
  BoxTree() = default;
  /// `floors` has a value for each item, or none for zeros. See `least`.
  explicit BoxTree(const std::vector<Box>& boxes, const std::vector<double>& floors = {});

  /// Calls `test` for items that may overlap `box`, until it returns true.
  template <class Test>
  bool any(const Box& box, const Test& test, std::int32_t at = 0) const {
    if (nodes_.empty()) return false;
    const Node& node = nodes_[at];
    if (!overlaps(box, node.box)) return false;
    if (node.second > 0) return any(box, test, at + 1) || any(box, test, node.second);
    return std::any_of(items_.begin() + node.first, items_.begin() + node.end, test);
  }

  /// The least `cost` of any item, or `limit` if that is less. An item must cost at least its floor plus `slope` times
  /// the distance from `point` to its box.
  template <class Cost>
  double least(Point point, double slope, double limit, const Cost& cost, std::int32_t at = 0) const {
    if (nodes_.empty()) return limit;
    const Node& node = nodes_[at];
    if (node.second == 0) {
      for (std::int32_t i = node.first; i < node.end; ++i) limit = std::min(limit, cost(items_[i]));
      return limit;
    }
    const auto bound = [&](std::int32_t child) {
      return std::pair(nodes_[child].floor + slope * distance_to_box(point, nodes_[child].box), child);
    };
    const auto [better, worse] = std::minmax({bound(at + 1), bound(node.second)});
    if (better.first < limit) limit = least(point, slope, limit, cost, better.second);
    return worse.first < limit ? least(point, slope, limit, cost, worse.second) : limit;
  }

 private:
  /// Its first child follows it.
  struct Node {
    Box box;
    double floor;
    std::int32_t first;  ///< into `items_`
    std::int32_t end;
    std::int32_t second = 0;  ///< child, or zero in a leaf
  };

  void build(const std::vector<Box>& boxes, const std::vector<double>& floors, std::int32_t at, std::int32_t first,
             std::int32_t end);

  std::vector<std::int32_t> items_;
  std::vector<Node> nodes_;
};

}  // namespace fieldscope::hydro::meshing

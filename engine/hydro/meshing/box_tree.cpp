#include "engine/hydro/meshing/box_tree.h"

#include <numeric>

namespace fieldscope::hydro::meshing {

double distance_to_box(Point point, const Box& box) {
  return length(point - Point{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)});
}

BoxTree::BoxTree(const std::vector<Box>& boxes, const std::vector<double>& floors) : items_(boxes.size()) {
  std::ranges::iota(items_, 0);
  if (!boxes.empty()) build(boxes, floors, 0, static_cast<std::int32_t>(boxes.size()));
}

void BoxTree::build(const std::vector<Box>& boxes, const std::vector<double>& floors, std::int32_t first,
                    std::int32_t end) {
  constexpr int items_in_a_leaf = 6;
  Node node{{}, floors.empty() ? 0 : floors[items_[first]], first, end};
  for (std::int32_t i = first; i < end; ++i) {
    node.box.include(boxes[items_[i]].min);
    node.box.include(boxes[items_[i]].max);
    if (!floors.empty()) node.floor = std::min(node.floor, floors[items_[i]]);
  }
  const std::size_t at = nodes_.size();
  nodes_.push_back(node);
  if (end - first <= items_in_a_leaf) return;

  const auto axis = node.box.width() > node.box.height() ? &Point::x : &Point::y;
  const std::int32_t middle = std::midpoint(first, end);
  std::ranges::nth_element(items_.begin() + first, items_.begin() + middle, items_.begin() + end, {},
                           [&](std::int32_t item) { return boxes[item].centre().*axis; });
  build(boxes, floors, first, middle);
  nodes_[at].second = static_cast<std::int32_t>(nodes_.size());
  build(boxes, floors, middle, end);
}

}  // namespace fieldscope::hydro::meshing

#include "engine/hydro/meshing/box_tree.h"

#include <numeric>

#include "engine/base/parallel.h"

namespace fieldscope::hydro::meshing {
namespace {

constexpr int items_in_a_leaf = 6;

std::int32_t nodes_for(std::int32_t items) {
  if (items <= items_in_a_leaf) return 1;
  const std::int32_t first = nodes_for(items / 2);
  return 1 + first + (items % 2 == 0 ? first : nodes_for(items / 2 + 1));
}

}  // namespace

double distance_to_box(Point point, const Box& box) {
  return length(point - Point{std::clamp(point.x, box.min.x, box.max.x), std::clamp(point.y, box.min.y, box.max.y)});
}

BoxTree::BoxTree(const std::vector<Box>& boxes, const std::vector<double>& floors) : items_(boxes.size()) {
  std::ranges::iota(items_, 0);
  if (boxes.empty()) return;
  const auto count = static_cast<std::int32_t>(boxes.size());
  nodes_.resize(nodes_for(count));
  build(boxes, floors, 0, 0, count);
}

void BoxTree::build(const std::vector<Box>& boxes, const std::vector<double>& floors, std::int32_t at,
                    std::int32_t first, std::int32_t end) {
  constexpr int items_for_a_thread = 8192;
  Node& node = nodes_[at];
  node = {{}, floors.empty() ? 0 : floors[items_[first]], first, end};
  for (std::int32_t i = first; i < end; ++i) {
    node.box.include(boxes[items_[i]].min);
    node.box.include(boxes[items_[i]].max);
    if (!floors.empty()) node.floor = std::min(node.floor, floors[items_[i]]);
  }
  if (end - first <= items_in_a_leaf) return;

  const auto axis = node.box.width() > node.box.height() ? &Point::x : &Point::y;
  const std::int32_t middle = std::midpoint(first, end);
  std::ranges::nth_element(items_.begin() + first, items_.begin() + middle, items_.begin() + end, {},
                           [&](std::int32_t item) { return boxes[item].centre().*axis; });
  node.second = at + 1 + nodes_for(middle - first);
  const auto build_child = [&](int child) {
    child == 0 ? build(boxes, floors, at + 1, first, middle) : build(boxes, floors, node.second, middle, end);
  };
  parallel_for(2, build_child, end - first > items_for_a_thread ? 1 : 2);
}

}  // namespace fieldscope::hydro::meshing

#include <fmt/format.h>

#include "engine/io/mesh_formats/readers.h"

namespace fieldscope {

void NodeNumbers::add(std::int64_t number, Point position, double height) {
  if (others_.empty() && number == in_order_ + 1) {
    ++in_order_;
  } else if ((number >= 1 && number <= in_order_) || !others_.emplace(number, mesh_.nodes.size()).second) {
    scanner_.fail(fmt::format("node {} is defined twice", number));
  }
  mesh_.nodes.push_back(position);
  mesh_.heights.push_back(height);
}

std::int32_t NodeNumbers::index_of(std::int64_t number) const {
  if (number >= 1 && number <= in_order_) return static_cast<std::int32_t>(number - 1);
  const auto found = others_.find(number);
  if (found == others_.end()) scanner_.fail(fmt::format("there is no node {}", number));
  return found->second;
}

}  // namespace fieldscope

#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace fieldscope {

/// Some consecutive items of a series: the pairs of a recording, or the interferograms of a stack.
struct Part {
  std::size_t first = 0;
  std::size_t count = 0;

  bool operator==(const Part&) const = default;

  std::size_t end() const { return first + count; }
  bool contains(std::size_t item) const { return item >= first && item < end(); }

  template <class Item>
  std::span<const Item> of(const std::vector<Item>& items) const {
    return std::span(items).subspan(first, count);
  }
};

}  // namespace fieldscope

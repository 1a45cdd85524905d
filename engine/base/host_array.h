#pragma once

#include <memory>
#include <new>
#include <vector>

namespace fieldscope {

template <class T>
struct UnsetAllocator : std::allocator<T> {
  template <class U>
  void construct(U* place) {
    ::new (static_cast<void*>(place)) U;
  }
};

/// A vector whose new elements are not set. For gigabytes, zeroing them on one core takes longer than filling them.
template <class T>
using HostArray = std::vector<T, UnsetAllocator<T>>;

}  // namespace fieldscope

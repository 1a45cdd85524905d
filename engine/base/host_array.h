#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace fieldscope {

/// Huge pages are several times faster to touch first. A small block is left as it is.
void prefer_huge_pages(void* memory, std::size_t bytes) noexcept;

/// Aligned to a cache line, and in huge pages.
void* allocate_on_host(std::size_t bytes);
void release_on_host(void* memory) noexcept;

template <class T>
struct UnsetAllocator {
  using value_type = T;

  T* allocate(std::size_t count) { return static_cast<T*>(allocate_on_host(count * sizeof(T))); }
  void deallocate(T* memory, std::size_t /*count*/) noexcept { release_on_host(memory); }
  void construct(T* place) { ::new (static_cast<void*>(place)) T; }
  bool operator==(const UnsetAllocator&) const = default;
};

/// A vector whose new elements are not set. For gigabytes, zeroing them on one core takes longer than filling them.
template <class T>
using HostArray = std::vector<T, UnsetAllocator<T>>;

}  // namespace fieldscope

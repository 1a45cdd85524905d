#pragma once

#include <array>

#include "engine/compute/portable.h"

/// Hints to a GPU's caches. The CPU ignores them.
namespace fieldscope {

/// Starts fetching a value that the thread will soon read.
template <class T>
FS_HOST_DEVICE void prefetch([[maybe_unused]] const T* value) {
#ifdef __CUDA_ARCH__
  asm volatile("prefetch.global.L2 [%0];" ::"l"(value));
#endif
}

/// Reads eight bytes that are not needed again, and so should not push others out of the caches.
template <class T>
  requires(sizeof(T) == 8 && alignof(T) == 8)
FS_HOST_DEVICE T read_once(const T* value) {
#ifdef __CUDA_ARCH__
  return __builtin_bit_cast(T, __ldcs(reinterpret_cast<const long long*>(value)));
#else
  return *value;
#endif
}

/// Reads a record that no kernel changes, 16 bytes at a time. The compiler would load each member by itself.
template <class T>
  requires(alignof(T) == 16)
FS_HOST_DEVICE T read_whole(const T* record) {
#ifdef __CUDA_ARCH__
  constexpr int count = sizeof(T) / sizeof(int4);
  std::array<int4, count> parts;
  unrolled<count>([&](int k) { parts[k] = __ldg(reinterpret_cast<const int4*>(record) + k); });
  return __builtin_bit_cast(T, parts);
#else
  return *record;
#endif
}

}  // namespace fieldscope

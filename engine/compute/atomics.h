#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <type_traits>

#include "engine/compute/portable.h"

/// Updates that any thread of a kernel may make. They are on integers, so their order does not change the result.
namespace fieldscope {

using Word = unsigned long long;  // the 64-bit type of CUDA's atomics

/// Returns the value before.
template <std::integral T>
FS_HOST_DEVICE T atomic_add(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  return atomicAdd(&target, value);
#else
  return std::atomic_ref(target).fetch_add(value, std::memory_order_relaxed);
#endif
}

/// Raises `target` to at least `value`.
template <std::integral T>
FS_HOST_DEVICE void atomic_raise(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  atomicMax(&target, value);
#else
  const std::atomic_ref shared(target);
  T seen = shared.load(std::memory_order_relaxed);
  while (value > seen && !shared.compare_exchange_weak(seen, value, std::memory_order_relaxed)) {
  }
#endif
}

/// Returns the value before.
template <std::integral T>
FS_HOST_DEVICE T atomic_exchange(T& target, std::type_identity_t<T> value) {
#ifdef __CUDA_ARCH__
  return atomicExch(&target, value);
#else
  return std::atomic_ref(target).exchange(value, std::memory_order_relaxed);
#endif
}

FS_HOST_DEVICE void atomic_clear_bit(std::uint32_t& target, int position) {
#ifdef __CUDA_ARCH__
  atomicAnd(&target, ~(1U << position));
#else
  std::atomic_ref(target).fetch_and(~(1U << position), std::memory_order_relaxed);
#endif
}

/// Sets `target` to `value` if it is zero. Returns the value before.
FS_HOST_DEVICE Word atomic_claim(Word& target, Word value) {
#ifdef __CUDA_ARCH__
  return atomicCAS(&target, 0, value);
#else
  const std::atomic_ref shared(target);
  Word seen = shared.load(std::memory_order_relaxed);
  if (seen == 0) shared.compare_exchange_strong(seen, value, std::memory_order_relaxed);
  return seen;
#endif
}

}  // namespace fieldscope

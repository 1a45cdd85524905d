#pragma once

#include <atomic>
#include <cstdint>
#include <utility>

#include "engine/compute/atomics.h"
#include "engine/compute/math.h"

namespace fieldscope {

/// The threads that work on one tile: a CUDA block, or one CPU thread and its vector lanes.
/// All of them must make the same calls.
struct Team {
  /// Calls `body(i)` for each i below `count`. The calls must be independent. Follow with `sync` before reading what
  /// other calls wrote.
  template <class Body>
  FS_HOST_DEVICE static void for_each(int count, const Body& body) {
#ifdef __CUDA_ARCH__
#pragma unroll 1
    for (int i = static_cast<int>(threadIdx.x); i < count; i += static_cast<int>(blockDim.x)) body(i);
#else
#pragma omp simd
    for (int i = 0; i < count; ++i) body(i);
#endif
  }

  /// `for_each` over the places of a rectangle, with `body(row, column)`. The CPU vectorises along rows.
  template <class Body>
  FS_HOST_DEVICE static void for_each(int rows, int columns, const Body& body) {
#ifdef __CUDA_ARCH__
    for_each(rows * columns, [&](int i) { body(i / columns, i % columns); });
#else
    for (int row = 0; row < rows; ++row) for_each(columns, [&](int column) { body(row, column); });
#endif
  }

  /// `for_each` whose calls may `add` to the same counters in the scratch memory. The CPU makes them one by one.
  template <class Body>
  FS_HOST_DEVICE static void for_each_in_turn(int count, const Body& body) {
#ifdef __CUDA_ARCH__
    for_each(count, body);
#else
    for (int i = 0; i < count; ++i) body(i);
#endif
  }

  /// Returns the value before.
  template <std::integral T>
  FS_HOST_DEVICE static T add(T& counter, std::type_identity_t<T> amount) {
#ifdef __CUDA_ARCH__
    return atomic_add(counter, amount);
#else
    return std::exchange(counter, counter + amount);
#endif
  }

  /// `for_each` and `sync` in one, which tells whether any call returned true.
  template <class Body>
  FS_HOST_DEVICE static bool any(int count, const Body& body) {
    int found = 0;
#ifdef __CUDA_ARCH__
    for_each(count, [&](int i) { found |= body(i); });
    return __syncthreads_or(found);
#else
#pragma omp simd reduction(| : found)
    for (int i = 0; i < count; ++i) found |= body(i);
    return found != 0;
#endif
  }

  /// `for_each` that raises `maximum`, which all teams share, to the largest value returned. None may be negative.
  template <class Body>
  FS_HOST_DEVICE static void raise(double& maximum, int count, const Body& body) {
    decltype(body(0)) largest = 0;
#ifdef __CUDA_ARCH__
    for_each(count, [&](int i) { largest = larger(largest, body(i)); });
    for (int lanes = warpSize / 2; lanes > 0; lanes /= 2)
      largest = larger(largest, __shfl_xor_sync(~0U, largest, lanes));
    // Doubles that are not negative are ordered like their bits.
    if (threadIdx.x % warpSize == 0 && largest > __ldcg(&maximum)) {
      atomicMax(reinterpret_cast<long long*>(&maximum), __double_as_longlong(largest));
    }
#else
#pragma omp simd reduction(max : largest)
    for (int i = 0; i < count; ++i) largest = larger(largest, body(i));
    const std::atomic_ref shared(maximum);
    double seen = shared.load();
    while (largest > seen && !shared.compare_exchange_weak(seen, largest)) {
    }
#endif
  }

  /// Starts fetching memory that the team will read after its next stage. CPUs do that by themselves.
  FS_HOST_DEVICE static void prefetch([[maybe_unused]] const void* first, [[maybe_unused]] std::size_t bytes) {
#ifdef __CUDA_ARCH__
    constexpr int line = 128;
    for_each(static_cast<int>(bytes + line - 1) / line, [&](int i) {
      asm volatile("prefetch.global.L2 [%0];" ::"l"(static_cast<const char*>(first) + i * line));
    });
#endif
  }

  FS_HOST_DEVICE static void sync() {
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
  }

  /// Calls `body` on one thread.
  template <class Body>
  FS_HOST_DEVICE static void once(const Body& body) {
    for_each(1, [&](int /*i*/) { body(); });
  }
};

}  // namespace fieldscope

#pragma once

#include "engine/compute/atomics.h"
#include "engine/compute/executor.h"

namespace fieldscope {

/// The threads of `Executor::for_each` that share one item: 32 lanes on CUDA, and a single one on the CPU.
/// All lanes must make the same calls.
struct Warp {
#ifdef __CUDA_ARCH__
  static constexpr int lanes = 32;
#else
  static constexpr int lanes = 1;
#endif

  /// The count to give to `for_each`.
  static Index threads(const Executor& exec, Index items) { return exec.device().is_cuda() ? 32 * items : items; }

  FS_HOST_DEVICE static Index item(Index thread) { return thread / lanes; }

  FS_HOST_DEVICE static int lane() {
#ifdef __CUDA_ARCH__
    return static_cast<int>(threadIdx.x) % lanes;
#else
    return 0;
#endif
  }

  /// Every lane gets the sum.
  template <class T>
  FS_HOST_DEVICE static T sum(T value) {
#ifdef __CUDA_ARCH__
    for (int distance = lanes / 2; distance > 0; distance /= 2) value += __shfl_xor_sync(~0U, value, distance);
#endif
    return value;
  }

  FS_HOST_DEVICE static bool any(bool value) {
#ifdef __CUDA_ARCH__
    return __any_sync(~0U, value);
#else
    return value;
#endif
  }

  /// Whether all lanes have the same value.
  FS_HOST_DEVICE static bool agree([[maybe_unused]] int value) {
#ifdef __CUDA_ARCH__
    return __all_sync(~0U, value == __shfl_sync(~0U, value, 0));
#else
    return true;
#endif
  }

  /// The value that a lane has. Lanes are counted round.
  template <class T>
  FS_HOST_DEVICE static T of_lane(T value, [[maybe_unused]] int other) {
#ifdef __CUDA_ARCH__
    return __shfl_sync(~0U, value, other);
#else
    return value;
#endif
  }

  FS_HOST_DEVICE static void sync() {
#ifdef __CUDA_ARCH__
    __syncwarp();
#endif
  }

  /// Adds one to a counter, and returns its value before. Any of the lanes may call it, and those with the same counter
  /// make one addition between them.
  FS_HOST_DEVICE static std::uint32_t count(std::uint32_t* counters, int which) {
#ifdef __CUDA_ARCH__
    const unsigned alike = __match_any_sync(__activemask(), which);
    const int leader = __ffs(static_cast<int>(alike)) - 1;
    const std::uint32_t first = lane() == leader ? atomic_add(counters[which], __popc(alike)) : 0;
    return __shfl_sync(alike, first, leader) + __popc(alike & ((1U << lane()) - 1));
#else
    return atomic_add(counters[which], 1);
#endif
  }
};

}  // namespace fieldscope

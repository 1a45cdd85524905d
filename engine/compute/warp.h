#pragma once

#include "engine/compute/executor.h"
#include "engine/compute/portable.h"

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
};

}  // namespace fieldscope

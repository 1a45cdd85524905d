#pragma once

// Marks code that runs on both the CPU and the GPU. It is always inlined, so that CPU loops can be vectorised.
#ifdef __CUDACC__
#define FS_HOST_DEVICE __host__ __device__ inline __attribute__((always_inline))
#else
#define FS_HOST_DEVICE inline __attribute__((always_inline))
#endif

namespace fieldscope {

/// Tells the compiler that a pointer which a kernel has read from memory leads to a buffer, which speeds up its use.
template <class T>
FS_HOST_DEVICE T* in_buffer(T* pointer) {
#ifdef __CUDA_ARCH__
  __builtin_assume(__isGlobal(pointer));
#endif
  return pointer;
}

/// Calls `body(0)` to `body(Count - 1)` without a loop, which would keep the loop around it from being vectorised.
template <int Count, class Body>
FS_HOST_DEVICE void unrolled(const Body& body) {
  if constexpr (Count > 0) {
    unrolled<Count - 1>(body);
    body(Count - 1);
  }
}

}  // namespace fieldscope

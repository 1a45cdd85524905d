#pragma once

// The executor's loops. Only .cu files include this.

#include <algorithm>
#include <array>

#include <nvtx3/nvToolsExt.h>
#include <xmmintrin.h>

#include "engine/base/parallel.h"
#include "engine/compute/buffer.h"
#include "engine/compute/cuda_check.h"
#include "engine/compute/executor.h"
#include "engine/compute/team.h"

namespace fieldscope {

/// The terms of a reduction that are already in an array.
template <class T>
struct ArrayTerm {
  const T* values;
  FS_HOST_DEVICE T operator()(Index i) const { return values[i]; }
};

/// Combines terms to their maximum.
struct Larger {
  template <class T>
  FS_HOST_DEVICE T operator()(T a, T b) const {
    return larger(a, b);
  }
};

namespace detail {

constexpr int loop_threads = 256;
constexpr Index loop_grain = 2048;
constexpr Index tile_grain = 2;

/// Names a loop in a profile.
struct ProfileRange {
  explicit ProfileRange(const char* name) { nvtxRangePushA(name); }
  ~ProfileRange() { nvtxRangePop(); }
};

/// Flushes subnormal numbers to zero on this thread. They arise ahead of every wave, and are very slow.
struct FlushToZero {
  static constexpr unsigned inputs_and_results = 0x8040;
  unsigned saved = _mm_getcsr();
  FlushToZero() { _mm_setcsr(saved | inputs_and_results); }
  ~FlushToZero() { _mm_setcsr(saved); }
};

/// Unless a kernel asks for fewer resident blocks, the compiler saves registers by waiting for each load in turn.
template <class Kernel>
consteval int resident_blocks() {
  if constexpr (requires { Kernel::resident_blocks; }) {
    return Kernel::resident_blocks;
  } else {
    return 0;
  }
}

template <class Kernel>
__global__ void __launch_bounds__(loop_threads, resident_blocks<Kernel>())
    run_loop(Index count, const __grid_constant__ Kernel kernel) {
  const Index i = static_cast<Index>(blockIdx.x) * loop_threads + threadIdx.x;
  if (i < count) kernel(i);
}

template <class Kernel>
__global__ void __launch_bounds__(Kernel::threads, Kernel::teams_per_multiprocessor) run_tiles(const Kernel kernel) {
  extern __shared__ __align__(16) unsigned char shared[];  // NOLINT(modernize-avoid-c-arrays)
  kernel(static_cast<Index>(blockIdx.x), *reinterpret_cast<Kernel::Scratch*>(shared));
}

template <class Work>
__attribute__((flatten, noinline)) void run_with_avx2(const Work& work) {
  work();
}

template <class Work>
__attribute__((flatten, noinline, target("avx512f,avx512vl,avx512dq,avx512bw,prefer-vector-width=512"))) void
run_with_avx512(const Work& work) {
  work();
}

/// Compiles `work` in one piece, and if it is `Hot` a second time for AVX-512. Both round alike.
template <bool Hot, class Work>
void run_vectorised(const Work& work) {
  if constexpr (Hot) {
    if (has_wide_vectors()) {
      run_with_avx512(work);
      return;
    }
  }
  run_with_avx2(work);
}

template <class Kernel>
void run_tile_on_cpu(const Kernel& kernel, Index tile, typename Kernel::Scratch& scratch) {
  run_vectorised<requires { Kernel::is_hot_on_cpu; }>([&] {
    const Kernel local = kernel;  // no store can alias a local copy, so its members stay in registers
    local(tile, scratch);
  });
}

constexpr int reduce_threads = 256;

template <class T>
struct StoreResult {
  T* results;
  FS_HOST_DEVICE void operator()(Index block, const T& result) const { results[block] = result; }
};

template <class Finish>
struct FinishWith {
  Finish finish;
  template <class T>
  FS_HOST_DEVICE void operator()(Index /*block*/, const T& result) const {
    finish(result);
  }
};

/// Reduces one block of terms: each lane takes every `threads`-th term, then the lanes are combined as a tree.
template <class T, class Term, class Combine, class Deliver = StoreResult<T>>
struct ReduceBlock {
  static constexpr int threads = reduce_threads;
  static constexpr int teams_per_multiprocessor = 1;
  using Scratch = std::array<T, threads>;

  Index count;
  Index terms;  ///< of a block
  T identity;
  Term term;
  Combine combine;
  Deliver deliver;

  FS_HOST_DEVICE void operator()(Index block, Scratch& lanes) const {
    const Index end = smaller(count, (block + 1) * terms);
    Team::for_each(threads, [&](int lane) { lanes[lane] = identity; });
    for (Index first = block * terms; first < end; first += threads) {
      Team::for_each(static_cast<int>(smaller<Index>(threads, end - first)),
                     [&](int lane) { lanes[lane] = combine(lanes[lane], term(first + lane)); });
    }
    for (int half = threads / 2; half > 0; half /= 2) {
      Team::sync();
      Team::for_each(half, [&](int lane) { lanes[lane] = combine(lanes[lane], lanes[lane + half]); });
    }
    Team::once([&] { deliver(block, lanes[0]); });
  }
};

}  // namespace detail

template <class Kernel>
void Executor::for_each(const char* name, Index count, const Kernel& kernel) const {
  if (count == 0) return;
  if (device().is_cuda()) {
    const detail::ProfileRange range(name);
    const auto blocks = static_cast<unsigned>((count + detail::loop_threads - 1) / detail::loop_threads);
    detail::run_loop<<<blocks, detail::loop_threads, 0, stream()>>>(count, kernel);
    check_cuda(cudaGetLastError(), name);
    return;
  }
  parallel_ranges(count, detail::loop_grain, [&](Index first, Index end) {
    const detail::FlushToZero mode;
    const Kernel local = kernel;
    for (Index i = first; i < end; ++i) local(i);
  });
}

template <class Kernel>
void Executor::for_each_tile(const char* name, Index tiles, const Kernel& kernel) const {
  using Scratch = Kernel::Scratch;
  if (tiles == 0) return;
  if (device().is_cuda()) {
    const detail::ProfileRange range(name);
    auto* const queue = stream();
    check_cuda(
        cudaFuncSetAttribute(detail::run_tiles<Kernel>, cudaFuncAttributeMaxDynamicSharedMemorySize, sizeof(Scratch)),
        name);
    // Where tiles must queue, twice as many teams of half the size hide the memory's latency better.
    int multiprocessors = 0;
    cudaDeviceGetAttribute(&multiprocessors, cudaDevAttrMultiProcessorCount, device().cuda_index);
    const bool crowded = tiles > multiprocessors * Kernel::teams_per_multiprocessor && Kernel::threads % 64 == 0;
    detail::run_tiles<<<static_cast<unsigned>(tiles), Kernel::threads / (crowded ? 2 : 1), sizeof(Scratch), queue>>>(
        kernel);
    check_cuda(cudaGetLastError(), name);
    return;
  }
  parallel_ranges(tiles, detail::tile_grain, [&](Index first, Index end) {
    const detail::FlushToZero mode;
    alignas(64) Scratch scratch;
    for (Index tile = first; tile < end; ++tile) detail::run_tile_on_cpu(kernel, tile, scratch);
  });
}

template <class T, class Term, class Combine>
T Executor::reduce(const char* name, Index count, T identity, const Term& term, const Combine& combine) const {
  constexpr Index terms = 32 * detail::reduce_threads;
  const Index blocks = (count + terms - 1) / terms;
  Buffer<T> partial(*this, blocks);
  for_each_tile(name, blocks,
                detail::ReduceBlock<T, Term, Combine>{count, terms, identity, term, combine, {partial.data()}});
  T result = identity;
  for (const T& block : partial.download()) result = combine(result, block);
  return result;
}

template <class T, class Term, class Combine, class Finish>
void Executor::reduce_then(const char* name, Index count, T identity, const Term& term, const Combine& combine,
                           T* partial, const Finish& finish) const {
  const Index terms = std::max<Index>(8 * detail::reduce_threads, (count + partial_results - 1) / partial_results);
  const Index blocks = (count + terms - 1) / terms;
  for_each_tile(name, blocks, detail::ReduceBlock<T, Term, Combine>{count, terms, identity, term, combine, {partial}});
  for_each_tile(name, 1,
                detail::ReduceBlock<T, ArrayTerm<T>, Combine, detail::FinishWith<Finish>>{
                    blocks, blocks, identity, {partial}, combine, {finish}});
}

}  // namespace fieldscope

#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

#include "engine/compute/device.h"

struct CUstream_st;
struct CUevent_st;
struct CUgraphExec_st;

namespace fieldscope {

using Index = std::int64_t;

/// A point in an executor's queue, for which another executor can wait.
struct Event {
  std::shared_ptr<CUevent_st> handle;
};

/// The CUDA graphs that `Executor::repeat` keeps between calls.
struct RecordedSteps {
  std::shared_ptr<CUgraphExec_st> one_step;
  std::shared_ptr<CUgraphExec_st> many_steps;
};

/// An ordered queue of work on one device: a non-blocking CUDA stream, or parallel loops that the caller waits for.
/// Copies share the queue. The templates are defined in launch.h, for .cu files.
class Executor {
 public:
  explicit Executor(Device device);

  Device device() const;
  /// Makes the device current on this thread and returns the stream. Null on the CPU.
  CUstream_st* stream() const;

  /// Calls `kernel(i)` for each i below `count`, in any order.
  template <class Kernel>
  void for_each(const char* name, Index count, const Kernel& kernel) const;

  /// Has a `Team` call `kernel(tile, scratch)` for each tile, with a `Kernel::Scratch` of its own. On CUDA a team has
  /// up to `Kernel::threads` threads, and registers are rationed for `Kernel::teams_per_multiprocessor` such teams.
  template <class Kernel>
  void for_each_tile(const char* name, Index tiles, const Kernel& kernel) const;

  /// Combines `term(i)` for each i below `count`, in an order that depends on `count` alone. Waits for the result.
  template <class T, class Term, class Combine>
  T reduce(const char* name, Index count, T identity, const Term& term, const Combine& combine) const;

  /// `reduce` that neither waits nor allocates: one thread calls `finish(result)`. `partial` has room for
  /// `partial_results` values.
  template <class T, class Term, class Combine, class Finish>
  void reduce_then(const char* name, Index count, T identity, const Term& term, const Combine& combine, T* partial,
                   const Finish& finish) const;
  static constexpr Index partial_results = 1024;

  /// Runs `step` `count` times, on CUDA as a replayed graph. `step` must queue the same work each time, and must
  /// neither allocate nor wait.
  void repeat(RecordedSteps& recording, Index count, const std::function<void()>& step) const;

  void synchronize() const;
  Event record() const;
  void wait_for(const Event& event) const;

  void* allocate(std::size_t bytes) const;
  void release(void* memory, std::size_t bytes) const noexcept;
  std::size_t allocated_bytes() const;
  /// The most that has been allocated at once.
  std::size_t peak_bytes() const;
  /// Queues a copy between any two of host and device.
  void copy(void* to, const void* from, std::size_t bytes) const;
  void clear(void* memory, std::size_t bytes) const;

 private:
  struct Queue;
  std::shared_ptr<Queue> queue_;
};

}  // namespace fieldscope

#include "engine/compute/transfer.h"

#include <algorithm>
#include <cstring>
#include <memory>
#include <mutex>
#include <vector>

#include "engine/base/parallel.h"
#include "engine/compute/cuda_check.h"

namespace fieldscope {
namespace {

constexpr std::size_t piece_bytes = std::size_t{8} << 20;

/// Pinned memory for two pieces. It is kept for the next copy, because freeing it would stall the whole device.
class Staging {
 public:
  explicit Staging(const Executor& exec) : stream_(exec.stream()) {
    const std::scoped_lock lock(mutex);
    if (idle.empty()) {
      check_cuda(cudaHostAlloc(&memory_, 2 * piece_bytes, cudaHostAllocPortable), "pinning memory");
    } else {
      memory_ = idle.back();
      idle.pop_back();
    }
  }
  ~Staging() {
    // After an exception a copy may still be under way. If the wait fails, the stream has ended anyway.
    cudaStreamSynchronize(stream_);
    const std::scoped_lock lock(mutex);
    idle.push_back(memory_);
  }
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;

  /// Neighbouring pieces use different halves.
  void* piece_at(std::size_t offset) const { return static_cast<char*>(memory_) + offset % (2 * piece_bytes); }

 private:
  static inline std::mutex mutex;
  static inline std::vector<void*> idle;
  cudaStream_t stream_;
  void* memory_ = nullptr;
};

void copy_on_all_cores(void* to, const void* from, std::size_t bytes) {
  parallel_ranges(static_cast<Index>(bytes), 1 << 19, [&](Index first, Index end) {
    std::memcpy(static_cast<char*>(to) + first, static_cast<const char*>(from) + first, end - first);
  });
}

/// Makes the copies that need no staging, and tells whether this was one.
bool copied_directly(const Executor& exec, void* to, const void* from, std::size_t bytes) {
  if (bytes < piece_bytes) {
    exec.copy(to, from, bytes);
    exec.synchronize();
    return true;
  }
  if (!exec.device().is_cuda()) copy_on_all_cores(to, from, bytes);
  return !exec.device().is_cuda();
}

}  // namespace

void copy_to_device(const Executor& exec, void* to, const void* from, std::size_t bytes) {
  if (copied_directly(exec, to, from, bytes)) return;
  const Staging staging(exec);
  for (std::size_t offset = 0; offset < bytes; offset += piece_bytes) {
    const std::size_t size = std::min(piece_bytes, bytes - offset);
    copy_on_all_cores(staging.piece_at(offset), static_cast<const char*>(from) + offset, size);
    exec.synchronize();
    exec.copy(static_cast<char*>(to) + offset, staging.piece_at(offset), size);
  }
  exec.synchronize();
}

void copy_to_host(const Executor& exec, void* to, const void* from, std::size_t bytes) {
  if (copied_directly(exec, to, from, bytes)) return;
  const Staging staging(exec);
  const auto size_at = [&](std::size_t offset) { return std::min(piece_bytes, bytes - offset); };
  const auto fetch = [&](std::size_t offset) {
    if (offset < bytes) exec.copy(staging.piece_at(offset), static_cast<const char*>(from) + offset, size_at(offset));
  };
  fetch(0);
  for (std::size_t offset = 0; offset < bytes; offset += piece_bytes) {
    exec.synchronize();
    fetch(offset + piece_bytes);
    copy_on_all_cores(static_cast<char*>(to) + offset, staging.piece_at(offset), size_at(offset));
  }
}

}  // namespace fieldscope

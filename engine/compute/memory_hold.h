#pragma once

#include "engine/compute/device.h"

namespace fieldscope {

/// While one exists, a GPU's freed memory stays with this process for its next allocations. Otherwise it goes back to
/// the driver whenever a queue is waited for, and mapping it again takes longer than most kernels.
class MemoryHold {
 public:
  explicit MemoryHold(Device device);
  ~MemoryHold();
  MemoryHold(const MemoryHold&) = delete;
  MemoryHold& operator=(const MemoryHold&) = delete;

  /// What is held on a GPU and not in use.
  static std::size_t idle_bytes(Device device);

 private:
  Device device_;
};

}  // namespace fieldscope

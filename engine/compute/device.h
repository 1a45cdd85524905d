#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace fieldscope {

/// Where work runs: the CPU, or one CUDA device.
struct Device {
  int cuda_index = -1;

  static Device cpu() { return {}; }
  static Device cuda(int index = 0) { return {index}; }
  bool is_cuda() const { return cuda_index >= 0; }
  bool operator==(const Device&) const = default;

  /// "cpu" or "cuda:0"
  std::string id() const;
  /// "NVIDIA H100 80GB HBM3" or "CPU, 16 threads"
  std::string name() const;
  std::size_t total_memory() const;
  std::size_t free_memory() const;
};

/// The usable CUDA devices, then the CPU. The first call starts the CUDA driver, which can take a second.
std::vector<Device> available_devices();

/// Why no CUDA device can be used, or empty if one can.
std::string why_no_cuda();

/// Reads `auto`, `cpu`, `cuda` or `cuda:N`. Throws an InputError if there is no such device.
Device select_device(std::string_view request);

/// Throws an InputError, which names `what` and the memory needed, unless `bytes` are free.
void require_memory(Device device, std::size_t bytes, std::string_view what);

}  // namespace fieldscope

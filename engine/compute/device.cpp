#include "engine/compute/device.h"

#include <algorithm>

#include <fmt/format.h>
#include <unistd.h>

#include "engine/base/memory.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/compute/cuda_check.h"
#include "engine/compute/memory_hold.h"

namespace fieldscope {
namespace {

constexpr int oldest_capability = 75;

bool is_recent_enough(int index) {
  int major = 0;
  int minor = 0;
  cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, index);
  cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, index);
  return 10 * major + minor >= oldest_capability;
}

cudaDeviceProp properties(int index) {
  cudaDeviceProp found{};
  check_cuda(cudaGetDeviceProperties(&found, index), "reading a device's properties");
  return found;
}

}  // namespace

std::string Device::id() const { return is_cuda() ? fmt::format("cuda:{}", cuda_index) : "cpu"; }

std::string Device::name() const {
  if (is_cuda()) return properties(cuda_index).name;
  const int threads = cpu_threads();
  return fmt::format("CPU, {} thread{}", threads, threads == 1 ? "" : "s");
}

std::size_t Device::total_memory() const {
  if (is_cuda()) return properties(cuda_index).totalGlobalMem;
  return static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
}

std::size_t Device::free_memory() const {
  if (!is_cuda()) return free_main_memory();
  std::size_t available = 0;
  std::size_t total = 0;
  check_cuda(cudaSetDevice(cuda_index), "selecting the device");
  check_cuda(cudaMemGetInfo(&available, &total), "reading the free memory");
  return available + MemoryHold::idle_bytes(*this);
}

std::vector<Device> available_devices() {
  std::vector<Device> devices;
  int count = 0;
  if (cudaGetDeviceCount(&count) != cudaSuccess) count = 0;
  for (int index = 0; index < count; ++index) {
    if (is_recent_enough(index)) devices.push_back(Device::cuda(index));
  }
  devices.push_back(Device::cpu());
  return devices;
}

std::string why_no_cuda() {
  if (available_devices().front().is_cuda()) return {};
  int count = 0;
  switch (const cudaError_t status = cudaGetDeviceCount(&count)) {
    case cudaSuccess: return "no GPU has compute capability 7.5 or newer";
    case cudaErrorInsufficientDriver: return "there is no NVIDIA driver for CUDA 13 (version 580 or newer)";
    default: return cudaGetErrorString(status);
  }
}

Device select_device(std::string_view request) {
  if (request == "cpu") return Device::cpu();
  const std::vector<Device> devices = available_devices();
  if (request == "auto") return devices.front();
  if (request.starts_with("cuda") && !devices.front().is_cuda()) {
    throw InputError("CUDA cannot be used: " + why_no_cuda());
  }
  if (request == "cuda") return devices.front();
  std::vector<std::string> ids;
  for (const Device device : devices) {
    if (ids.emplace_back(device.id()) == request) return device;
  }
  throw InputError(fmt::format("there is no device '{}'; choose from auto, {}", request, joined(ids)));
}

void require_memory(Device device, std::size_t bytes, std::string_view what) {
  require_room(static_cast<double>(bytes), device.free_memory(), what, device.is_cuda() ? "GPU" : "main");
}

}  // namespace fieldscope

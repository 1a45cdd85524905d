#include "engine/compute/memory_hold.h"

#include <cstdint>
#include <limits>
#include <map>
#include <mutex>

#include <cuda_runtime_api.h>

namespace fieldscope {
namespace {

cudaMemPool_t pool_of(Device device) {
  cudaMemPool_t pool = nullptr;
  cudaDeviceGetDefaultMemPool(&pool, device.cuda_index);
  return pool;
}

void count_holds(Device device, int change) {
  static std::mutex mutex;
  static std::map<int, int> holds;
  if (!device.is_cuda()) return;
  const std::scoped_lock lock(mutex);
  const bool held = (holds[device.cuda_index] += change) > 0;
  std::uint64_t kept = held ? std::numeric_limits<std::uint64_t>::max() : 0;
  cudaMemPoolSetAttribute(pool_of(device), cudaMemPoolAttrReleaseThreshold, &kept);
  if (!held) cudaMemPoolTrimTo(pool_of(device), 0);
}

}  // namespace

MemoryHold::MemoryHold(Device device) : device_(device) { count_holds(device, 1); }

MemoryHold::~MemoryHold() { count_holds(device_, -1); }

std::size_t MemoryHold::idle_bytes(Device device) {
  std::uint64_t used = 0;
  std::uint64_t reserved = 0;
  cudaMemPoolGetAttribute(pool_of(device), cudaMemPoolAttrUsedMemCurrent, &used);
  cudaMemPoolGetAttribute(pool_of(device), cudaMemPoolAttrReservedMemCurrent, &reserved);
  return reserved > used ? reserved - used : 0;
}

}  // namespace fieldscope

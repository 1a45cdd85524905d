#include "tests/support/device_fault.h"

#include <atomic>

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace {

std::atomic<bool> faulty = false;

template <class Function>
Function* runtimes_own(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

void fieldscope::test::pretend_device_fault() { faulty = true; }

// These take the place of the runtime's in the whole program.

cudaError_t cudaStreamSynchronize(cudaStream_t stream) {
  static auto* const wait = runtimes_own<decltype(cudaStreamSynchronize)>("cudaStreamSynchronize");
  const cudaError_t status = wait(stream);
  return faulty ? cudaErrorIllegalAddress : status;
}

cudaError_t cudaMemcpyAsync(void* dst, const void* src, size_t count, cudaMemcpyKind kind, cudaStream_t stream) {
  static auto* const copy = runtimes_own<decltype(cudaMemcpyAsync)>("cudaMemcpyAsync");
  return faulty ? cudaErrorIllegalAddress : copy(dst, src, count, kind, stream);
}

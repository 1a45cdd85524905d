#include "tests/support/device_fault.h"

#include <QtGlobal>
#include <atomic>

#include <cuda_runtime_api.h>
#include <dlfcn.h>

namespace {

std::atomic<bool> faulty = false;

template <class Function>
Function* runtimes_own(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

void abort_a_kernel() {
  constexpr const char* code = ".version 7.0\n.target sm_75\n.address_size 64\n.visible .entry stop() { trap; }";
  cudaLibrary_t library = nullptr;
  cudaKernel_t kernel = nullptr;
  cudaLibraryLoadData(&library, code, nullptr, nullptr, 0, nullptr, nullptr, 0);
  cudaLibraryGetKernel(&kernel, library, "stop");
  cudaLaunchKernel(kernel, 1, 1, nullptr, 0, nullptr);
}

}  // namespace

void fieldscope::test::cause_device_fault() {
  if (qEnvironmentVariableIsSet("FIELDSCOPE_REAL_FAULT")) {
    abort_a_kernel();
  } else {
    faulty = true;
  }
}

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

#pragma once

#include <string>

#include <cuda_runtime_api.h>

#include "engine/base/errors.h"

namespace fieldscope {

/// Turns a CUDA status into a RunError that says what was being done.
inline void check_cuda(cudaError_t status, const char* activity) {
  if (status == cudaSuccess) return;
  cudaGetLastError();  // a fault that is not sticky must not be reported again by the next call
  throw RunError(std::string("CUDA failed in ") + activity + ": " + cudaGetErrorString(status));
}

}  // namespace fieldscope

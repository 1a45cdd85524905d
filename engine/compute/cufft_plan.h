#pragma once

#include <memory>
#include <span>

#include <cufft.h>

#include "engine/compute/buffer.h"

namespace fieldscope {

void check_cufft(cufftResult status);

/// A batch of transforms on an executor's stream, with a work area from its allocator.
class CufftPlan {
 public:
  CufftPlan(const Executor& exec, std::span<int> sides, cufftType type, int batch);

  cufftHandle handle() const { return *handle_; }

 private:
  std::shared_ptr<cufftHandle> handle_;
  Buffer<char> work_;
};

}  // namespace fieldscope

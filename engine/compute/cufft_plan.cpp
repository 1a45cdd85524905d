#include "engine/compute/cufft_plan.h"

#include <fmt/format.h>

#include "engine/base/errors.h"

namespace fieldscope {

void check_cufft(cufftResult status) {
  if (status != CUFFT_SUCCESS) throw RunError(fmt::format("cuFFT failed with status {}", static_cast<int>(status)));
}

CufftPlan::CufftPlan(const Executor& exec, std::span<int> sides, cufftType type, int batch) : work_(exec, 0) {
  auto* const stream = exec.stream();
  cufftHandle handle = 0;
  check_cufft(cufftCreate(&handle));
  handle_ = {new cufftHandle(handle), [](const cufftHandle* owned) {
               cufftDestroy(*owned);
               delete owned;
             }};
  std::size_t work_bytes = 0;
  check_cufft(cufftSetAutoAllocation(handle, 0));
  check_cufft(cufftMakePlanMany(handle, static_cast<int>(sides.size()), sides.data(), nullptr, 1, 0, nullptr, 1, 0,
                                type, batch, &work_bytes));
  work_ = Buffer<char>::unset(exec, work_bytes);
  if (work_bytes > 0) check_cufft(cufftSetWorkArea(handle, work_.data()));
  check_cufft(cufftSetStream(handle, stream));
}

}  // namespace fieldscope

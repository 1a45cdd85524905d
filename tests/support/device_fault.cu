#include "tests/support/device_fault.h"

namespace fieldscope::test {
namespace {

__global__ void write_to(int* place) { *place = 1; }

}  // namespace

void break_the_device() {
  write_to<<<1, 1>>>(nullptr);
  cudaStreamSynchronize(nullptr);
}

}  // namespace fieldscope::test

#pragma once

namespace fieldscope::test {

/// Has a kernel fail on the first GPU, after which no call of CUDA in this process succeeds.
void break_the_device();

}  // namespace fieldscope::test

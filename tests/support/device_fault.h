#pragma once

namespace fieldscope::test {

/// From now on CUDA reports an error. It is pretended unless FIELDSCOPE_REAL_FAULT is set, which aborts a kernel. Set
/// that only with software OpenGL: a real fault can hang the GPU's drawing for every program.
void cause_device_fault();

}  // namespace fieldscope::test

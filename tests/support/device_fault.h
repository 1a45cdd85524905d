#pragma once

namespace fieldscope::test {

/// From now on CUDA's waits and copies report an illegal address, as they do after a kernel has failed. A real fault
/// can hang OpenGL for other programs on that GPU.
void pretend_device_fault();

}  // namespace fieldscope::test

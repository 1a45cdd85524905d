#pragma once

#include <cstddef>

#include "engine/compute/executor.h"

namespace fieldscope {

/// These return when the copy is complete. Large ones pass through pinned memory, which all cores fill or empty while
/// the GPU moves the piece before.
void copy_to_device(const Executor& exec, void* to, const void* from, std::size_t bytes);
void copy_to_host(const Executor& exec, void* to, const void* from, std::size_t bytes);

}  // namespace fieldscope

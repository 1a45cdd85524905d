#pragma once

#include "engine/batch/batch.h"

namespace fieldscope {

/// Throws an InputError if a job has a checkpoint of input that has changed since.
void require_unchanged_input(const Batch& batch);

}  // namespace fieldscope

#pragma once

#include "engine/run/run.h"

namespace fieldscope {

/// What the programs return.
enum class ExitCode { done = 0, failed = 1, bad_input = 2, interrupted = 130 };

inline ExitCode exit_code_of(const RunStatus& ended) {
  if (ended.state == RunState::finished) return ExitCode::done;
  if (ended.state == RunState::stopped) return ExitCode::interrupted;
  return ended.bad_input ? ExitCode::bad_input : ExitCode::failed;
}

}  // namespace fieldscope

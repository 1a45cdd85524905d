#pragma once

#include "engine/hydro/method/model.h"

namespace fieldscope::hydro {

/// Throws a RunError that says where and when the flow blew up, and what is likely to help.
[[noreturn]] void report_instability(const Mesh& mesh, const FlowState& state, double time);

}  // namespace fieldscope::hydro

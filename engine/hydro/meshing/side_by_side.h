#pragma once

#include <cstddef>
#include <functional>

namespace fieldscope::hydro::meshing {

/// Throws if the task is to end early.
using StopCheck = std::function<void()>;

/// Begins `task(index, check)` for each index in turn, as many at once as there are cores. They have threads of their
/// own, since a task that waits for a program would hold up the parallel loops of other runs.
///
/// This thread calls `while_waiting` many times a second. If that or a task throws, all tasks end before this does.
void run_side_by_side(std::size_t count, const std::function<void(std::size_t, const StopCheck&)>& task,
                      const std::function<void()>& while_waiting);

}  // namespace fieldscope::hydro::meshing

#pragma once

#include "engine/base/value.h"
#include "engine/piv/input/setup.h"

namespace fieldscope::piv {

/// Refines the cameras on some moments of a recording, and checks them on another. They change only if that shows them
/// to be better. Returns the figures of the check. `between_steps` may throw, to cancel.
Value refine_cameras(std::vector<Camera>& cameras, const Executor& exec, const RefinementSettings& settings,
                     const Recording& recording, const Cleaner& cleaner, const Lattice& voxels, Log& log,
                     const std::function<void()>& between_steps);

/// Warns if the cameras do not see the same particles in the same places, or if their axes are left-handed.
void check_cameras(std::span<const Camera> cameras, const Executor& exec, const Recording& recording,
                   const Cleaner& cleaner, const Lattice& voxels, Log& log);

}  // namespace fieldscope::piv

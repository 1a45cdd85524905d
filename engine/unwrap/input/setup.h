#pragma once

#include <functional>

#include "engine/base/log.h"
#include "engine/compute/device.h"
#include "engine/unwrap/input/stack.h"
#include "engine/unwrap/method/interferogram.h"

/// The checks and notes that a preview and a run share.
namespace fieldscope::unwrap {

/// What a run needs at its peak, with a window watching.
std::size_t device_bytes(const Grid& grid);

/// `survey`, and an InputError if the scene is too large.
Stack survey_for(Device device, const InputSettings& settings);

/// Throws an InputError if one of `pairs` is too large to read, or if it lies in a stack and its values are wrong.
/// `before_pair` may throw, to give up.
void check_pairs(const Stack& stack, std::span<const Pair> pairs, const InputSettings& settings,
                 const std::function<void()>& before_pair);

void note_input(const Stack& stack, const Settings& settings, Log& log);

/// Throws an InputError if a single pair has no data at all, or none at its reference point, or if a least
/// coherence has none to apply to.
void require_data(const Stack& stack, const Settings& settings, const Interferogram& input);

}  // namespace fieldscope::unwrap

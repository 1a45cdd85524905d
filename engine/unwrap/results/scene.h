#pragma once

#include "engine/run/frame.h"
#include "engine/unwrap/input/stack.h"
#include "engine/unwrap/method/unwrapper.h"

namespace fieldscope::unwrap {

/// A preview's scene has only the input's fields.
Scene scene_of(const Stack& stack, const Settings& settings, bool with_results);

/// Lends the input's rasters to a frame.
void show_signal(const Signal& signal, Frame& frame);
/// Those, and the regions as they are now.
void show_progress(const Unwrapper& unwrapper, Frame& frame);
/// Those, and the `products` that are on their way to the disk.
void show_products(const Signal& signal, const Frame& products, Frame& frame);

}  // namespace fieldscope::unwrap

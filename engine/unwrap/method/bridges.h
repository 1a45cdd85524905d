#pragma once

#include "engine/unwrap/method/merger.h"

namespace fieldscope::unwrap {

/// Adds votes between large groups that do not touch, by carrying the slopes of their shores across the gap.
void add_bridges(Merger& merger);

}  // namespace fieldscope::unwrap

#pragma once

#include "engine/unwrap/method/interferogram.h"
#include "engine/unwrap/settings.h"

namespace fieldscope::unwrap {

/// Throws an InputError for a mask, a fault or a reference point that misses the grid, as one in other coordinates
/// does. The reference's longitude is first counted as the grid's is, from -180 or from 0.
void place_on_grid(Settings& settings, const Grid& grid);

/// Masks the pixels whose centres the drawn masks hide, and notes the sides of the faults.
void apply_drawings(const Settings& settings, const Grid& grid, Interferogram& input);

}  // namespace fieldscope::unwrap

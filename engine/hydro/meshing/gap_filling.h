#pragma once

#include <cstddef>

#include "engine/hydro/meshing/meshing.h"

namespace fieldscope::hydro {

/// Gives each node whose height is NaN the mean of its neighbours', all at once, as a stretched membrane would.
/// Returns how many there were.
std::size_t fill_gaps(Mesh& mesh, const Meshing& meshing);

}  // namespace fieldscope::hydro

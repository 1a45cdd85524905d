#pragma once

#include <cstdint>
#include <vector>

#include "engine/hydro/method/model.h"

namespace fieldscope::hydro {

/// For each cell, perimeter over twice the area: the largest among it and its neighbours.
std::vector<double> inverse_reaches(const Mesh& mesh, const Neighbours& neighbours);

/// For each cell, how many times its step is doubled, from its size and the deepest water to be expected there.
/// Neighbours are at most one level apart. Empty without local time steps.
std::vector<std::int32_t> step_levels(const Model& model);

}  // namespace fieldscope::hydro

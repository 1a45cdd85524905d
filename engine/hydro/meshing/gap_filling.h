#pragma once

#include <cstddef>

#include "engine/hydro/meshing/meshing.h"

namespace fieldscope::hydro::meshing {

/// Spans the nodes whose heights are NaN as a stretched membrane would, by Laplace's equation in linear elements.
/// Returns how many there were.
std::size_t fill_gaps(Mesh& mesh, const Meshing& meshing);

}  // namespace fieldscope::hydro::meshing

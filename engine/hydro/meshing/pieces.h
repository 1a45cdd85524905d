#pragma once

#include <vector>

#include "engine/hydro/meshing/sizing.h"

namespace fieldscope::hydro::meshing {

/// Divides a region whose sides fit its cells into pieces of about equal work, the largest first. Neighbours have the
/// same corners where they meet. A region of few cells stays as it is, and the number of cores plays no part.
std::vector<Region> split_into_pieces(const Region& region, const Sizing& sizing, const StageHandler& stage);

}  // namespace fieldscope::hydro::meshing

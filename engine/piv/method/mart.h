#pragma once

#include "engine/piv/method/first_guess.h"

namespace fieldscope::piv {

/// One iteration of the multiplicative algebraic reconstruction technique: for each camera in turn, every voxel is
/// multiplied by the product over its pixels of (recorded / projected)^(relaxation × weight). Voxels that fade are
/// dropped.
void iterate_mart(SparseVolume& volume, std::span<const Sight> sights, const ReconstructionOptions& options);

}  // namespace fieldscope::piv

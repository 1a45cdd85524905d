#pragma once

#include "engine/piv/method/dense_slab.h"
#include "engine/piv/method/vector_field.h"

namespace fieldscope::piv {

/// Windows are summed from blocks of one step, and a brick's blocks must fit in fast memory.
inline constexpr int shortest_step = 4;

/// One pass with volume deformation. The second volume is read where `predictor` carries each lit voxel of the first,
/// and one cell to each side. The peak of those seven correlations corrects the predictor, on the nodes of `windows`.
/// No shift is longer than `reach` voxels along y.
VectorField deformed_pass(const SparseVolume& first, DenseSlab& second, const VectorField& predictor,
                          const Windows& windows, int reach, float least_correlation);

}  // namespace fieldscope::piv

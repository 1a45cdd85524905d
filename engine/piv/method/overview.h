#pragma once

#include "engine/piv/method/sparse_volume.h"

/// Summaries of a volume, for a user to check it by.
namespace fieldscope::piv {

/// The voxels along a cell, and the cells, of a volume that is small enough to show and to store.
int overview_bin(Extent3 voxels);
inline Extent3 overview_of(Extent3 voxels) { return voxels.in_cubes(overview_bin(voxels)); }
Buffer<float> overview(const SparseVolume& volume);

/// The mean brightness of each plane of voxels along z.
std::vector<double> depth_profile(const SparseVolume& volume);

}  // namespace fieldscope::piv

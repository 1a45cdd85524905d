#pragma once

#include "engine/io/lattice_file.h"
#include "engine/piv/method/vector_field.h"

namespace fieldscope::piv {

/// A velocity, with its vorticity, Q criterion and divergence by central differences, or one-sided ones beside a gap.
LatticeData with_derivatives(const Lattice& lattice, const std::vector<Float3>& velocity);

/// NaN where a vector is missing. `scale` is the velocity for a shift of one voxel.
std::vector<Float3> velocity_of(std::span<const Node> nodes, double scale);

/// All that is written for one pair.
LatticeData flow_of(const Lattice& lattice, std::span<const Node> nodes, double scale);

/// A field on the nodes of other windows, each with the flag of the nearest.
std::vector<Node> nodes_on(const Windows& windows, const VectorField& field);

}  // namespace fieldscope::piv

#pragma once

#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// Of a full family on a lattice, or about that many.
double bonds_per_particle(const Particles& particles, double horizon);
bool shares_rows(const Particles& particles, double horizon);

/// `model` has its kinds. The cracks' surfaces are in metres.
Bonds make_bonds(const Particles& particles, const Model& model, std::span<const Triangle> cracks, Mapping mapping);

}  // namespace fieldscope::fracture

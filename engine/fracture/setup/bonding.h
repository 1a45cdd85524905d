#pragma once

#include "engine/fracture/method/observer.h"
#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// Of a full family on a lattice, or about that many.
double bonds_per_particle(const Particles& particles, double horizon);
bool shares_rows(const Particles& particles, double horizon);

/// `model` has its kinds, each of which has a strain at rest, in the order of `Stress`, unless none has.
/// The cracks' surfaces are in metres.
Bonds make_bonds(const Particles& particles, const Model& model, std::span<const Stress> rest_strains,
                 std::span<const Triangle> cracks, Mapping mapping);

}  // namespace fieldscope::fracture

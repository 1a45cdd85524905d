#pragma once

#include "engine/fracture/analyses/experiment.h"

namespace fieldscope::fracture {

/// The middle of the particles whose displacement has no value, or else the one that has moved furthest, as text.
std::string wildest_place(Experiment& experiment, const Particles& particles, const Snapshot& snapshot);

}  // namespace fieldscope::fracture

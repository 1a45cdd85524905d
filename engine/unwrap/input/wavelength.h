#pragma once

#include "engine/unwrap/input/pairs.h"

namespace fieldscope::unwrap {

/// In metres: the case's, or else the one that the pair's metadata or name gives.
std::optional<double> wavelength_of(const Pair& pair, const DisplacementSettings& settings);

}  // namespace fieldscope::unwrap

#pragma once

#include "engine/piv/method/vector_field.h"

namespace fieldscope::piv {

/// Westerweel and Scarano's normalised median test against the 26 neighbours. Vectors that fail it or have no signal
/// take the median of their valid neighbours, and those further from any are filled from these in `filling_rounds`.
void validate(VectorField& field, float threshold, int filling_rounds);

}  // namespace fieldscope::piv

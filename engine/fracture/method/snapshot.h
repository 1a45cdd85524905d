#pragma once

#include "engine/fracture/method/vectors.h"

namespace fieldscope::fracture {

/// A state of the body, in device memory that is valid until the analysis goes on.
struct Snapshot {
  Vectors<double> u;
  Vectors<double> before = u;   ///< a step earlier
  double time_step = 0;         ///< zero in equilibrium, where displacements count as small
  Vectors<double> velocity;     ///< displacements a step, in motion only
  const float* wear = nullptr;  ///< of each bond, in fatigue only
};

}  // namespace fieldscope::fracture

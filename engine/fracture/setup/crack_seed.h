#pragma once

#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// The end of the first crack, in spacings.
struct CrackSeed {
  Point3 tip;
  Point3 direction;  ///< zero for a disc, whose `tip` is its centre
  int axis = -1;     ///< of its front, if that runs right through
  double length = 0;
};

/// As is the custom, a crack with two tips counts with half of its length.
CrackSeed seed_of(const CrackSettings& crack, const Particles& particles);

}  // namespace fieldscope::fracture

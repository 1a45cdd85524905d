#pragma once

// After Schureman, Manual of Harmonic Analysis and Prediction of Tides (1958).

#include <array>

#include "engine/base/date.h"

namespace fieldscope::hydro {

/// In radians: the hour angle T of the mean sun at Greenwich, and the mean longitudes of the moon s, the sun h, the
/// lunar perigee p and the solar perigee p₁.
using MeanAngles = std::array<double, 5>;

MeanAngles mean_angles(Date date);
/// In rad/s.
MeanAngles mean_rates();

/// Constituents that the moon's orbit modulates alike, by the chief of them.
enum class Family { solar, mm, mf, o1, j1, oo1, m1, no1, k1, m2, l2, k2, eta2, m3 };

struct NodalCorrection {
  double factor = 1;  ///< f
  double angle = 0;   ///< u, in radians
};

NodalCorrection nodal_correction(Family family, Date date);

}  // namespace fieldscope::hydro

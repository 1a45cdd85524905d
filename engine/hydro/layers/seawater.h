#pragma once

#include "engine/compute/math.h"

namespace fieldscope::hydro {

/// The density of seawater less 1000 kg/m³ at the surface's pressure, by UNESCO's equation of 1980.
template <class Real>
FS_HOST_DEVICE Real density_anomaly(Real salinity, Real temperature) {
  const Real s = larger(salinity, Real(0));
  const auto series = [t = temperature](auto... highest_first) {
    Real sum = 0;
    ((sum = sum * t + static_cast<Real>(highest_first)), ...);
    return sum;
  };
  const Real fresh = series(6.536332e-9, -1.120083e-6, 1.001685e-4, -9.095290e-3, 6.793952e-2, -0.157406);
  return fresh + s * (series(5.3875e-9, -8.2467e-7, 7.6438e-5, -4.0899e-3, 0.824493) +
                      root(s) * series(-1.6546e-6, 1.0227e-4, -5.72466e-3) + Real(4.8314e-4) * s);
}

}  // namespace fieldscope::hydro

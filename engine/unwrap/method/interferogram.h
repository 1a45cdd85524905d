#pragma once

#include "engine/base/host_array.h"
#include "engine/compute/complex.h"
#include "engine/unwrap/method/options.h"
#include "engine/unwrap/method/pixels.h"

namespace fieldscope::unwrap {

/// What is to be unwrapped, in host memory. It has `samples` or `phase`. A NaN in any array masks the pixel.
struct Interferogram {
  Extent extent{};
  HostArray<Complex> samples;  ///< zero also masks
  HostArray<float> phase;
  HostArray<float> coherence;   ///< empty if it is to be estimated
  HostArray<FaultSide> faults;  ///< empty if there are none

  bool has_data(Index i, double least_coherence) const {
    const bool has_phase =
        samples.empty() ? std::isfinite(phase[i]) : std::isnormal(std::abs(samples[i].re) + std::abs(samples[i].im));
    return has_phase && (coherence.empty() || coherence[i] >= static_cast<float>(least_coherence));
  }
  void mask(Index i) { (samples.empty() ? phase[i] : samples[i].re) = no_value; }
};

/// e^(i phase), for a phase of any size.
FS_HOST_DEVICE Complex sample_of(float phase) {
  constexpr double exact_cycle = 2 * std::numbers::pi;
  return Complex::unit(static_cast<float>(phase - exact_cycle * std::rint(phase * (1 / exact_cycle))));
}

}  // namespace fieldscope::unwrap

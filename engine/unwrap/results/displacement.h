#pragma once

#include <optional>
#include <span>

#include "engine/base/host_array.h"
#include "engine/unwrap/settings.h"

namespace fieldscope::unwrap {

/// The phase that counts as no movement: the median of the labelled pixels around the reference point, or without a
/// point that of component 1. Nothing if there are no such pixels.
std::optional<float> reference_phase(std::span<const float> phase, std::span<const float> components, const Grid& grid,
                                     const DisplacementSettings& settings);

/// Metres towards the radar: (phase - reference) wavelength / 4 pi, with the sign that the settings give.
HostArray<float> displacement_of(std::span<const float> phase, float reference, double wavelength, PhaseSign sign);

}  // namespace fieldscope::unwrap

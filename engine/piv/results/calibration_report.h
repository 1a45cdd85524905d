#pragma once

#include "engine/piv/input/calibrations.h"
#include "engine/run/result_folder.h"

namespace fieldscope::piv {

/// The cameras as they were used, and what the fits missed each mark by before any refinement.
void write_calibration(std::span<const Camera> cameras, std::span<const Calibration> calibrations,
                       std::span<const ImageSize> sizes, const std::string& length_unit, ResultFolder& results);

}  // namespace fieldscope::piv

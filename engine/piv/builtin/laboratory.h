#pragma once

#include "engine/piv/input/synthetic.h"

/// Turns a synthetic experiment into the files of a real one.
namespace fieldscope::piv {

/// A plate of dots `spacing` apart that covers the volume, with a larger one at the origin. It is seen before the
/// knock.
Image photograph_plate(const SyntheticRecording& experiment, std::size_t camera, double spacing, double z,
                       double second_level = 0);

/// Writes cam1_0001a.tif and so on, and plates such as plate1_z-3mm.tif. Returns the lines of a case that read them.
std::string write_laboratory(const SyntheticRecording& experiment, const std::filesystem::path& folder);

}  // namespace fieldscope::piv

#pragma once

#include <filesystem>
#include <variant>

#include "engine/piv/calibration/camera.h"

namespace fieldscope::piv {

/// Fieldscope's own format, JSON.
void write_camera(const std::filesystem::path& file, const Camera& camera);
Camera read_camera(const std::filesystem::path& file);

/// A 3 by 4 matrix, or a list of marks. `first_pixel` is what the file calls the centre of the first pixel.
std::variant<Camera, std::vector<Mark>> read_calibration_table(const std::filesystem::path& file, double first_pixel,
                                                               const std::string& length_unit);

}  // namespace fieldscope::piv

#pragma once

#include <filesystem>
#include <variant>

#include "engine/io/image.h"
#include "engine/piv/calibration/camera.h"

namespace fieldscope::piv {

/// What a camera's numbers refer to.
struct CameraContext {
  ImageSize size;
  std::string length_unit;
};

/// Fieldscope's own format, JSON. A file of another context is refused.
void write_camera(const std::filesystem::path& file, const Camera& camera, const CameraContext& context);
Camera read_camera(const std::filesystem::path& file, const CameraContext& context);

/// A 3 by 4 matrix, or a list of marks. `first_pixel` is what the file calls the centre of the first pixel.
std::variant<Camera, std::vector<Mark>> read_calibration_table(const std::filesystem::path& file, double first_pixel,
                                                               const std::string& length_unit);

}  // namespace fieldscope::piv

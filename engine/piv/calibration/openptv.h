#pragma once

#include <filesystem>

#include "engine/io/image.h"
#include "engine/piv/calibration/camera.h"

namespace fieldscope::piv {

/// From an .ori file, the .addpar beside it, and ptv.par, which is sought in ../parameters if it is not named.
Camera read_openptv(const std::filesystem::path& orientation, std::filesystem::path parameters, ImageSize size);

}  // namespace fieldscope::piv

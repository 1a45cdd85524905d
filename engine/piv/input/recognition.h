#pragma once

#include <filesystem>
#include <optional>

#include "engine/case/case.h"

namespace fieldscope::piv {

/// A case for the recording that a folder holds, or that an image or one camera's folder is a part of. Nothing if
/// there is none. Cameras are told apart by "cam1", "Camera 2" and the like in the names of files or folders.
std::optional<Case> recording_at(const std::filesystem::path& path);

}  // namespace fieldscope::piv

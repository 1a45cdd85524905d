#pragma once

#include <memory>

#include "engine/piv/input/recording.h"
#include "engine/piv/settings.h"

namespace fieldscope::piv {

/// Opens every file, and pairs their pages. Throws an InputError.
std::unique_ptr<Recording> open_image_series(const std::vector<CameraSettings>& cameras,
                                             const RecordingSettings& settings);

/// Cameras that name the same files share the pages of each evenly, in their order. These are one camera's.
std::vector<int> share_of_pages(const std::vector<CameraSettings>& cameras, std::size_t camera,
                                Files CameraSettings::* files, int pages);

std::string camera_key(std::size_t camera, std::string_view member);

}  // namespace fieldscope::piv

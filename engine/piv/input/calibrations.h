#pragma once

#include "engine/base/log.h"
#include "engine/piv/settings.h"

namespace fieldscope::piv {

struct Calibration {
  /// The marks of one picture of the plate, or of one list.
  struct Source {
    std::string name;
    std::vector<Mark> marks;
  };

  Camera camera;
  std::vector<Source> sources;  ///< none if the camera was read as it is

  std::vector<Mark> marks() const;
};

/// Reads or fits one camera. Throws an InputError.
Calibration calibrate(const Settings& settings, std::size_t camera, ImageSize size, Log& log);

/// One of a camera's pictures of the plate, or nothing if it has no such picture.
std::optional<Image> plate_picture(const Settings& settings, std::size_t camera, std::size_t number);

std::string camera_name(const Settings& settings, std::size_t camera);

}  // namespace fieldscope::piv

#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "engine/piv/method/device_image.h"
#include "engine/run/part.h"

namespace fieldscope::piv {

/// Pairs of images from several cameras. Any thread may read.
class Recording {
 public:
  virtual ~Recording() = default;

  virtual Exposures<Image> read(std::size_t pair) const = 0;
  /// Where one camera's two images come from.
  virtual std::string describe(std::size_t pair, std::size_t camera) const = 0;
  /// The files that have not been read so far, and that `pairs` do not need.
  virtual std::set<std::filesystem::path> files_spared_by(Part /*pairs*/) const { return {}; }

  /// At most `most` pairs, from all over the recording.
  std::vector<std::size_t> some_pairs(std::size_t most) const {
    std::vector<std::size_t> chosen(std::min(most, pairs));
    for (std::size_t i = 0; i < chosen.size(); ++i) chosen[i] = i * pairs / chosen.size();
    return chosen;
  }

  std::vector<ImageSize> sizes;  ///< by camera
  std::size_t pairs = 0;
  std::size_t first_number = 1;  ///< by which the user knows pair 0
  bool exposures_alike = false;  ///< as in a time series
};

}  // namespace fieldscope::piv

#pragma once

#include <functional>
#include <optional>

#include "engine/piv/input/recording.h"
#include "engine/piv/settings.h"

namespace fieldscope::piv {

Exposures<DeviceImage> upload(const Executor& exec, const Exposures<Image>& images);

/// Leaves only the particles in images, with a typical peak of 1. Its backgrounds and levels hold for a whole
/// recording.
class Cleaner {
 public:
  /// `between_images` may throw, to cancel.
  Cleaner(const Executor& exec, const Settings& settings, const Recording& recording,
          const std::function<void()>& between_images);

  Exposures<DeviceImage> clean(const Exposures<DeviceImage>& raw) const;

  struct Levels {
    float offset = 0;
    float noise = 0;  ///< its standard deviation
    float cut = 0;
    float peak = 1;  ///< of a typical particle, in counts above the offset
    double particles_per_pixel = 0;
  };
  const Levels& levels(std::size_t exposure, std::size_t camera) const { return levels_.at(exposure)[camera]; }

 private:
  DeviceImage without_background(const DeviceImage& raw, std::size_t exposure, std::size_t camera) const;
  void measure_all(const Exposures<DeviceImage>& raw);
  Levels measure(const DeviceImage& image, std::size_t camera) const;

  CleaningSettings settings_;
  Exposures<DeviceImage> minima_;
  std::vector<DeviceImage> shown_;  ///< 1, or 0 where masked
  Exposures<Levels> levels_;
};

}  // namespace fieldscope::piv

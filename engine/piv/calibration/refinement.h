#pragma once

#include <functional>

#include "engine/piv/calibration/matching.h"

namespace fieldscope::piv {

/// The particles of a cleaned image, from the brightest down.
struct ParticleImages {
  explicit ParticleImages(const Image& image);

  /// At most this many for each pixel.
  PointIndex brightest(double density) const;

  ImageSize size;
  std::vector<Point> centres;
};

/// One moment, for each camera.
using Sighting = std::vector<ParticleImages>;

/// Triangulates the brightest particles, up to `density` a pixel, and adds to each camera the polynomial that makes
/// their lines of sight meet. Misfits of up to `search` pixels are found. The cameras that agree with each other keep
/// the coordinates in place. `between_rounds` may throw, to cancel.
std::vector<Camera> refined(std::span<const Camera> cameras, std::span<const Sighting> moments, const Box3& volume,
                            double density, double search, const std::function<void()>& between_rounds);

/// How many of the first camera's particle images are matched in all cameras, and the median over them of the root mean
/// square misfit of the best match.
struct MatchCount {
  std::size_t matches = 0;
  double median_misfit = 0;
};

MatchCount count_matches(std::span<const Camera> cameras, const Sighting& moment, const Box3& volume, double density,
                         double gate);

/// A control takes its cameras from different moments, so that all its matches are chance.
struct CalibrationCheck {
  MatchCount real;
  MatchCount control;
};

/// Checks on the last of two or more moments, with a `gate` in pixels.
CalibrationCheck check_calibration(std::span<const Camera> cameras, std::span<const Sighting> moments,
                                   const Box3& volume, double density, double gate);

}  // namespace fieldscope::piv

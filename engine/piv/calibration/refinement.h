#pragma once

#include <functional>

#include "engine/piv/calibration/matching.h"

namespace fieldscope::piv {

/// The particle images of one moment, for each camera.
using Sighting = std::vector<PointIndex>;

/// The brightest particle images of a cleaned image, as many as can be matched.
PointIndex particle_images(const Image& image);

/// Triangulates particles, and adds to each camera the polynomial that makes their lines of sight meet. Misfits of up
/// to `search` pixels are found. The cameras that agree with each other keep the coordinates in place. `between_rounds`
/// may throw, to cancel.
std::vector<Camera> refined(std::span<const Camera> cameras, std::span<const Sighting> moments, const Box3& volume,
                            double search, const std::function<void()>& between_rounds);

/// How many of the first camera's particle images are matched in all cameras within 2 pixels, and the median over them
/// of the root mean square misfit of the best match.
struct MatchCount {
  static constexpr double gate = 2;
  std::size_t matches = 0;
  double median_misfit = 0;
};

/// A control takes its cameras from different moments, so that all its matches are chance.
struct CalibrationCheck {
  MatchCount real;
  MatchCount control;

  double excess() const { return static_cast<double>(real.matches) - static_cast<double>(control.matches); }
};

/// Checks on the last of two or more moments.
CalibrationCheck check_calibration(std::span<const Camera> cameras, std::span<const Sighting> moments,
                                   const Box3& volume);

}  // namespace fieldscope::piv

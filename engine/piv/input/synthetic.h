#pragma once

#include <functional>

#include "engine/piv/calibration/camera.h"
#include "engine/piv/input/recording.h"
#include "engine/piv/settings.h"

namespace fieldscope::piv {

/// Gaussian particles in a known flow, seen by pinhole cameras. Lengths are in millimetres.
class SyntheticRecording final : public Recording {
 public:
  static constexpr double voxel = 0.05;
  /// The shift of a particle whose path has its middle at a place.
  using Flow = std::function<Point3(Point3)>;

  struct Particle {
    Point3 place;
    double brightness;
  };

  /// Without a flow, it is the vortex ring.
  explicit SyntheticRecording(SyntheticSettings experiment, Flow other_flow = {});

  Exposures<Image> read(std::size_t pair) const override;
  std::string describe(std::size_t pair, std::size_t camera) const override;

  std::vector<Particle> particles(std::size_t pair, std::size_t exposure) const;
  /// Adds Gaussian spots to an empty image, and then the noise.
  Image photograph(std::size_t camera, const Camera& lens, std::span<const Particle> spots, double sigma,
                   std::size_t shot) const;

  SyntheticSettings settings;
  Flow flow;
  Box3 volume;
  std::vector<Camera> cameras;       ///< as calibrated
  std::vector<Camera> true_cameras;  ///< after the knock
};

}  // namespace fieldscope::piv

#include "engine/piv/input/self_calibration.h"

#include <fmt/format.h>

#include "engine/piv/calibration/refinement.h"

namespace fieldscope::piv {
namespace {

/// The first exposures of some pairs, and the second of the last of them.
std::vector<Sighting> some_moments(const Executor& exec, const Recording& recording, const Cleaner& cleaner,
                                   std::size_t most, const std::function<void()>& between_steps) {
  std::vector<Sighting> moments;
  const auto add = [&](const std::vector<DeviceImage>& images) {
    std::ranges::transform(images, std::back_inserter(moments.emplace_back()),
                           [](const DeviceImage& image) { return particle_images(image.download()); });
  };
  Exposures<DeviceImage> images;
  for (const std::size_t pair : recording.some_pairs(most - 1)) {
    between_steps();
    images = cleaner.clean(upload(exec, recording.read(pair)));
    add(images[0]);
  }
  add(images[1]);
  return moments;
}

Value figures_of(const CalibrationCheck& check) {
  return Value::Table{{"matches", check.real.matches},
                      {"median_misfit", check.real.median_misfit},
                      {"control_matches", check.control.matches},
                      {"control_median_misfit", check.control.median_misfit}};
}

std::string in_words(const CalibrationCheck& check) {
  return fmt::format("{} matches with a median misfit of {:.2f} pixels (by chance {}, with {:.2f})", check.real.matches,
                     check.real.median_misfit, check.control.matches, check.control.median_misfit);
}

}  // namespace

Value refine_cameras(std::vector<Camera>& cameras, const Executor& exec, const RefinementSettings& settings,
                     const Recording& recording, const Cleaner& cleaner, const Lattice& voxels, Log& log,
                     const std::function<void()>& between_steps) {
  const Box3 volume{voxels.min(), voxels.max()};
  const std::vector<Sighting> moments = some_moments(exec, recording, cleaner, settings.moments, between_steps);
  const std::vector<Camera> candidates =
      refined(cameras, std::span(moments).first(moments.size() - 1), volume, settings.search, between_steps);
  const CalibrationCheck before = check_calibration(cameras, moments, volume);
  const CalibrationCheck after = check_calibration(candidates, moments, volume);
  log.note(fmt::format("On a moment that it did not use, refinement goes from {} to {}.", in_words(before),
                       in_words(after)));

  // By chance, a count differs from its control by about its square root.
  const bool better =
      after.excess() > 4 * std::sqrt(after.real.matches) && after.real.median_misfit < before.real.median_misfit;
  if (better) {
    cameras = candidates;
  } else {
    log.warn(
        "Refinement did not improve the cameras, so they stay as calibrated. If they are off, try a larger search "
        "radius, or sparser seeding.");
  }
  return Value::Table{{"applied", better}, {"before", figures_of(before)}, {"after", figures_of(after)}};
}

}  // namespace fieldscope::piv

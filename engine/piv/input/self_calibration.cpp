#include "engine/piv/input/self_calibration.h"

#include <fmt/format.h>

#include "engine/piv/calibration/refinement.h"

namespace fieldscope::piv {
namespace {

// Particles a pixel. Few suit images with faint specks; many suit dense ones, whose brightest peaks are overlaps.
constexpr double sparse = 0.004;
constexpr double dense = 0.01;
// In pixels. Within the sharp gate, few matches are chance.
constexpr double sharp_gate = 0.6;
constexpr double reported_gate = 2;

/// The first exposures of some pairs, and the second of the last of them.
std::vector<Sighting> some_moments(const Executor& exec, const Recording& recording, const Cleaner& cleaner,
                                   std::size_t most, const std::function<void()>& between_steps) {
  std::vector<Sighting> moments;
  const auto add = [&](const std::vector<DeviceImage>& images) {
    std::ranges::transform(images, std::back_inserter(moments.emplace_back()),
                           [](const DeviceImage& image) { return ParticleImages(image.download()); });
  };
  Exposures<DeviceImage> images;
  for (const std::size_t pair : recording.some_pairs(most - 1)) {
    between_steps();
    images = cleaner.clean(upload(exec, recording.read(pair)));
    add(images[0]);
  }
  add(images[1]);
  // With more particles a moment would have more chance matches, and be no fair control for another.
  for (std::size_t c = 0; c < images[1].size(); ++c) {
    const std::size_t usual = moments.back()[c].centres.size();
    for (Sighting& moment : moments) moment[c].centres.resize(std::min(usual, moment[c].centres.size()));
  }
  return moments;
}

/// By chance, a count varies by about its square root.
bool clearly_more(const MatchCount& a, const MatchCount& b) {
  return static_cast<double>(a.matches) > static_cast<double>(b.matches) + 3 * std::sqrt(a.matches + 10);
}

/// Right-handed axes put the cross product of the pixel gradients along the view, where things look ever smaller.
bool is_mirrored(const Camera& camera, const Box3& volume) {
  const double step = 0.01 * length(volume.size());
  const auto view_at = [&](Point3 place) {
    const auto [u, v] = camera.gradients(place, step);
    return cross(u, v);
  };
  const Point3 view = view_at(volume.centre());
  return length(view_at(volume.centre() + view * (step / length(view)))) > (1 + 1e-4) * length(view);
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
  const auto sharp_matches = [&](std::span<const Camera> trial) {
    return count_matches(trial, moments.back(), volume, dense, sharp_gate);
  };
  const auto refined_at = [&](double density) {
    return refined(cameras, std::span(moments).first(moments.size() - 1), volume, density, settings.search,
                   between_steps);
  };
  std::vector<Camera> candidates = refined_at(dense);
  MatchCount best = sharp_matches(candidates);
  std::vector<Camera> other = refined_at(sparse);
  if (const MatchCount of_other = sharp_matches(other); clearly_more(of_other, best)) {
    candidates = std::move(other);
    best = of_other;
  }
  const CalibrationCheck before = check_calibration(cameras, moments, volume, sparse, reported_gate);
  const CalibrationCheck after = check_calibration(candidates, moments, volume, sparse, reported_gate);
  log.note(fmt::format("On a moment that it was not fitted to, refinement goes from {} to {}.", in_words(before),
                       in_words(after)));

  const CalibrationCheck at_first = check_calibration(cameras, moments, volume, dense, sharp_gate);
  const bool better = clearly_more(best, at_first.real);
  if (better) {
    cameras = candidates;
  } else if (clearly_more(at_first.real, at_first.control)) {
    log.note("Refinement gains nothing, so the cameras stay as calibrated.");
  } else {
    log.warn(
        "Refinement found no true matches, so the cameras stay as calibrated. Try a larger search radius, or sparser "
        "seeding.");
  }
  return Value::Table{{"applied", better}, {"before", figures_of(before)}, {"after", figures_of(after)}};
}

void check_cameras(std::span<const Camera> cameras, const Executor& exec, const Recording& recording,
                   const Cleaner& cleaner, const Lattice& voxels, Log& log) {
  const Box3 volume{voxels.min(), voxels.max()};
  if (std::ranges::all_of(cameras, [&](const Camera& camera) { return is_mirrored(camera, volume); }))
    log.warn(
        "By their perspective the axes are left-handed, unless each camera looks through a mirror. Check the sign of "
        "Z, for w and the vorticity depend on it.");

  // As a control, the particle images of each camera are moved aside.
  std::vector<Sighting> moments = some_moments(exec, recording, cleaner, 2, [] {});
  const MatchCount real = count_matches(cameras, moments.front(), volume, dense, sharp_gate);
  for (double camera = 0; ParticleImages& image : moments.front()) {
    const Point aside = Point{std::cos(2.4 * camera), std::sin(2.4 * camera)} * (4 + 3 * camera);
    for (Point& centre : image.centres) centre = centre + aside;
    ++camera;
  }
  const MatchCount control = count_matches(cameras, moments.front(), volume, dense, sharp_gate);
  if (clearly_more(real, control)) return;
  log.warn(
      fmt::format("The cameras do not seem to see the same particles: {} match within {} pixels, and {} by chance. "
                  "Check that each has its own calibration and the same moments, or refine them.",
                  real.matches, sharp_gate, control.matches));
}

}  // namespace fieldscope::piv

#include "engine/piv/input/setup.h"

#include <fmt/format.h>

#include "engine/base/memory.h"
#include "engine/base/text.h"
#include "engine/piv/input/image_series.h"

namespace fieldscope::piv {
namespace {

Box3 usual_volume(const Recording& recording, std::span<const Calibration> calibrations) {
  if (const SyntheticRecording* truth = truth_of(recording)) return truth->volume;
  std::vector<Mark> marks;
  for (const Calibration& calibration : calibrations) std::ranges::copy(calibration.marks(), std::back_inserter(marks));
  if (marks.empty()) throw InputError("both corners are needed, since the calibration has no marks", "volume.min");
  return bounds_of(marks);
}

/// At the centre, as the mean over the cameras, to three digits.
double pixel_size(std::span<const Calibration> calibrations, const Box3& box) {
  double pixels = 0;
  for (const Calibration& calibration : calibrations) {
    for (const Point3 gradient : calibration.camera.gradients(box.centre(), 1e-3 * length(box.size())))
      pixels += length(gradient);
  }
  return parse_number(fmt::format("{:.3g}", 2 * static_cast<double>(calibrations.size()) / pixels)).value_or(0);
}

/// Lines of sight that are nearly parallel give no depth.
void require_different_views(std::span<const Camera> cameras, const Lattice& voxels) {
  std::vector<Point3> directions;
  double widest = 0;
  for (const Camera& camera : cameras) {
    const auto [u, v] = camera.gradients((voxels.min() + voxels.max()) * 0.5, voxels.spacing.x);
    const Point3 direction = cross(u, v) * (1 / length(cross(u, v)));
    for (const Point3 other : directions) widest = std::max(widest, length(cross(direction, other)));
    directions.push_back(direction);
  }
  if (!(widest > 0.05))
    throw InputError("all look in the same direction, to within 3°; does each have its own calibration?", "cameras");
}

/// For the cameras' views of the bricks, and for the images that are read ahead.
void require_host_memory(const Recording& recording, const Lattice& voxels) {
  constexpr double bytes_to_project_a_brick = 500;
  constexpr double images_at_once = 12;
  const auto bricks = static_cast<double>(Bricks{voxels.extent}.count());
  double bytes = bricks * bytes_to_project_a_brick;
  for (const ImageSize size : recording.sizes)
    bytes += 2 * bricks * sizeof(Footprint) + images_at_once * sizeof(float) * static_cast<double>(size.area());
  require_main_memory(bytes, fmt::format("a volume of {} voxels, with its images,",
                                         format_large(static_cast<double>(voxels.extent.size()))));
}

std::vector<Projection> project_all(const Settings& settings, const Recording& recording,
                                    std::span<const Camera> cameras, const Lattice& voxels) {
  require_different_views(cameras, voxels);
  blaming("volume.voxel", [&] { require_host_memory(recording, voxels); });
  std::vector<Projection> projections;
  for (std::size_t c = 0; c < cameras.size(); ++c) {
    projections.push_back(blaming("volume.min", [&] {
      return project_bricks({voxels.extent}, recording.sizes[c],
                            [&](Point3 voxel) { return cameras[c](voxels.at(voxel)); });
    }));
    if (projections.back().seen_share == 0 ||
        std::min(projections.back().size.columns, projections.back().size.rows) < 4)
      throw InputError(fmt::format("{} does not see the volume; check its corners, the voxel size and the unit",
                                   camera_name(settings, c)),
                       "volume.min");
  }
  return projections;
}

AnalysisPlan plan_for(const Settings& settings, const Lattice& voxels, std::span<const Projection> projections,
                      Device device) {
  const double limit =
      std::min(0.9 * static_cast<double>(device.free_memory()), 1e9 * settings.volume.memory_gigabytes.value_or(1e9));
  return blaming(settings.volume.memory_gigabytes ? "volume.memory_limit" : "volume.voxel", [&] {
    return AnalysisPlan(device, voxels.extent, projections, settings.reconstruction, settings.correlation,
                        static_cast<std::size_t>(limit));
  });
}

}  // namespace

std::unique_ptr<Recording> open_recording(const Settings& settings) {
  if (settings.source == Source::synthetic) return std::make_unique<SyntheticRecording>(settings.synthetic);
  return open_image_series(settings.cameras, settings.recording);
}

const SyntheticRecording* truth_of(const Recording& recording) {
  return dynamic_cast<const SyntheticRecording*>(&recording);
}

std::vector<Calibration> calibrate_all(const Settings& settings, const Recording& recording, Log& log) {
  const SyntheticRecording* truth = truth_of(recording);
  std::vector<Calibration> all(recording.sizes.size());
  for (std::size_t c = 0; c < all.size(); ++c)
    all[c] = truth != nullptr ? Calibration{truth->cameras[c]} : calibrate(settings, c, recording.sizes[c], log);
  return all;
}

std::vector<Camera> cameras_of(std::span<const Calibration> calibrations) {
  std::vector<Camera> cameras;
  std::ranges::transform(calibrations, std::back_inserter(cameras), &Calibration::camera);
  return cameras;
}

Lattice voxels_for(const Settings& settings, const Recording& recording, std::span<const Calibration> calibrations) {
  const VolumeSettings& given = settings.volume;
  const Box3 usual = given.min && given.max ? Box3{} : usual_volume(recording, calibrations);
  const Box3 box{given.min.value_or(usual.min), given.max.value_or(usual.max)};
  const Point3 size = box.size();
  if (std::min({size.x, size.y, size.z}) <= 0)
    throw InputError("must be greater than volume.min along each axis", "volume.max");
  const double voxel = given.voxel ? *given.voxel : pixel_size(calibrations, box);
  const Point3 counts = size * (1 / voxel);
  const bool fits = std::min({counts.x, counts.y, counts.z}) >= 8 && std::max({counts.x, counts.y, counts.z}) < 3e4 &&
                    counts.x * counts.y * counts.z < 3e10;
  if (!fits) {
    throw InputError(fmt::format("the volume would have {:.0f} by {:.0f} by {:.0f} voxels; it must have 8 to 30,000 "
                                 "along each axis, and under 30 billion",
                                 counts.x, counts.y, counts.z),
                     "volume.voxel");
  }
  const Extent3 extent{(counts + Point3{0.5, 0.5, 0.5}).as<int>()};
  return {extent, box.centre() - (extent.as<double>() - Point3{1, 1, 1}) * (voxel / 2), {voxel, voxel, voxel}};
}

Geometry::Geometry(const Settings& settings, const Recording& recording, std::span<const Camera> cameras,
                   const Lattice& lattice, Device device)
    : voxels(lattice),
      projections(project_all(settings, recording, cameras, voxels)),
      plan(plan_for(settings, voxels, projections, device)) {}

Lattice Geometry::nodes() const {
  return {plan.last.nodes, voxels.at(plan.last.centre({}).as<double>()), voxels.spacing * plan.last.step};
}

void note_pairing(const Settings& settings, const Recording& recording, std::size_t pair, Log& log) {
  if (settings.source == Source::synthetic) return;
  log.note(recording.pairs == 1 ? "There is one pair."
                                : fmt::format("There are {} pairs.", format_count(recording.pairs)));
  for (std::size_t c = 0; c < recording.sizes.size(); ++c)
    log.note(fmt::format("Pair {} of {}: {}.", recording.first_number + pair, camera_name(settings, c),
                         recording.describe(pair, c)));
  if (!settings.recording.time_step)
    log.note("Without recording.time_step, velocities are shifts from one exposure to the next.");
}

void check_analysis(const Settings& settings, const Geometry& geometry, const Cleaner& cleaner, Log& log) {
  const auto in_words = [](Extent3 extent) { return fmt::format("{} by {} by {}", extent.x, extent.y, extent.z); };
  log.note(fmt::format("{} voxels of {:.4g} {} give {} vectors.", in_words(geometry.voxels.extent),
                       geometry.voxels.spacing.x, settings.calibration.unit_name(),
                       in_words(geometry.plan.last.nodes)));
  std::vector<std::string> densities;
  for (std::size_t c = 0; c < geometry.projections.size(); ++c) {
    if (std::min(cleaner.levels(0, c).particles_per_pixel, cleaner.levels(1, c).particles_per_pixel) == 0)
      throw InputError(fmt::format("no particles are left in the images of {}; check them, the masks and the threshold",
                                   camera_name(settings, c)),
                       "preprocessing.threshold");
    densities.push_back(fmt::format("{:.2g}", cleaner.levels(0, c).particles_per_pixel));
    if (geometry.projections[c].seen_share < 0.5)
      log.warn(fmt::format("Only {:.0f}% of the volume is in view of {}. The rest gets no vectors.",
                           100 * geometry.projections[c].seen_share, camera_name(settings, c)));
  }
  log.note(fmt::format("The images have {} distinct particles a pixel.", joined(densities)));
  if (geometry.plan.memory.band_rows < geometry.plan.bricks.rows())
    log.note("The volume is worked on in batches, to fit the memory.");
}

}  // namespace fieldscope::piv

#include "engine/piv/input/synthetic.h"

#include <numbers>

#include <fmt/format.h>

#include "engine/base/noise.h"
#include "engine/base/parallel.h"

namespace fieldscope::piv {
namespace {

using std::numbers::pi;
constexpr double voxel = SyntheticRecording::voxel;
constexpr double peak_counts = 1000;

/// From -1 to 1: the `draw`th number of an item of a set.
double drawn(std::size_t set, std::size_t item, int draw) {
  return lattice_noise(static_cast<std::int64_t>(item << 26 | set << 3 | draw), 1);
}

Point3 vortex_ring(Point3 place, double radius) {
  const Point3 p = place * (1 / voxel);
  const double from_axis = std::hypot(p.x, p.y) + 1e-12;
  const double outward = from_axis - radius;
  const double turn = 8.0 / 40 * std::exp(-std::hypot(outward, p.z) / 40);
  return Point3{p.z * p.x / from_axis, p.z * p.y / from_axis, -outward} * (turn * voxel);
}

Point3 direction_of(const SyntheticSettings& settings, int camera) {
  const bool in_line = settings.layout == Layout::line;
  const double tilt = settings.angle * pi / 180 * (in_line ? 2.0 * camera / (settings.cameras - 1) - 1 : 1);
  const double around = in_line ? 0 : 2 * pi * camera / settings.cameras;
  return {std::sin(tilt) * std::cos(around), std::sin(tilt) * std::sin(around), std::cos(tilt)};
}

/// It looks at the origin, where a pixel is as large as a voxel.
Camera camera_at(Point3 direction, double distance) {
  const Point3 level = cross({0, 1, 0}, direction);
  const Point3 right = level * (1 / (length(level) * voxel));
  const Point3 down = cross(right, direction);
  const Point3 away = direction * (-1 / distance);
  return {.matrix = {right.x, right.y, right.z, 0, down.x, down.y, down.z, 0, away.x, away.y, away.z, 1}};
}

}  // namespace

SyntheticRecording::SyntheticRecording(SyntheticSettings experiment, Flow other_flow)
    : settings(std::move(experiment)), flow(std::move(other_flow)) {
  if (!flow) flow = [radius = settings.ring_radius](Point3 place) { return vortex_ring(place, radius); };
  volume.max =
      Point3{std::rint(settings.voxels[0]), std::rint(settings.voxels[1]), std::rint(settings.voxels[2])} * (voxel / 2);
  volume.min = volume.max * -1;
  pairs = settings.pairs;
  for (int i = 0; i < settings.cameras; ++i) {
    Camera& camera = cameras.emplace_back(camera_at(direction_of(settings, i), 6 * length(volume.size())));
    Box seen;
    for (int corner = 0; corner < 8; ++corner)
      seen.include(camera(volume.at(Extent3{{2, 2, 2}}.place(corner).as<double>())));
    constexpr int margin = 8;
    camera.lens.centre = Point{margin, margin} - seen.min;
    sizes.push_back({static_cast<int>(seen.width()) + 2 * margin, static_cast<int>(seen.height()) + 2 * margin});
  }
  true_cameras = cameras;
  true_cameras.front().lens.centre = cameras.front().lens.centre + Point{0.8, -0.6} * settings.knock;
}

std::vector<SyntheticRecording::Particle> SyntheticRecording::particles(std::size_t pair, std::size_t exposure) const {
  std::vector<Particle> all(std::lround(settings.seeding * volume.size().x * volume.size().y / (voxel * voxel)));
  for (std::size_t i = 0; i < all.size(); ++i) {
    const Point3 middle = volume.at(Point3{drawn(pair, i, 0) + 1, drawn(pair, i, 1) + 1, drawn(pair, i, 2) + 1} * 0.5);
    all[i] = {middle + flow(middle) * (static_cast<double>(exposure) - 0.5),
              1 + settings.brightness_spread * drawn(pair, i, 3)};
  }
  return all;
}

Image SyntheticRecording::photograph(std::size_t camera, const Camera& lens, std::span<const Particle> spots,
                                     double sigma, std::size_t shot) const {
  Image image(sizes[camera]);
  const auto reach = static_cast<int>(std::ceil(4 * sigma));
  std::vector<float> across(2 * reach + 1);
  const auto bell = [&](double distance) {
    return static_cast<float>(std::exp(-distance * distance / (2 * sigma * sigma)));
  };
  for (const Particle& spot : spots) {
    const Point centre = lens(spot.place);
    const int left = static_cast<int>(std::rint(centre.x)) - reach;
    const int top = static_cast<int>(std::rint(centre.y)) - reach;
    for (int i = 0; i <= 2 * reach; ++i)
      across[i] = bell(left + i - centre.x) * static_cast<float>(peak_counts * spot.brightness);
    for (int row = top; row <= top + 2 * reach; ++row) {
      const float down = bell(row - centre.y);
      for (int i = 0; i <= 2 * reach; ++i) {
        if (image.contains(left + i, row)) image(left + i, row) += across[i] * down;
      }
    }
  }
  for (std::size_t i = 0; settings.noise > 0 && i < image.values.size(); ++i) {
    const double normal = std::sqrt(-2 * std::log((1 - drawn(shot, i, 4)) / 2)) * std::cos(pi * drawn(shot, i, 5));
    image.values[i] += static_cast<float>(peak_counts * settings.noise * (5 + normal));
  }
  return image;
}

Exposures<Image> SyntheticRecording::read(std::size_t pair) const {
  const std::array both{particles(pair, 0), particles(pair, 1)};
  const std::size_t count = cameras.size();
  Exposures<Image> images{std::vector<Image>(count), std::vector<Image>(count)};
  const auto shoot = [&](std::size_t i) {
    images.at(i % 2)[i / 2] =
        photograph(i / 2, true_cameras[i / 2], both.at(i % 2), settings.particle_sigma, 2 * count * pair + i);
  };
  parallel_for(2 * count, shoot, 1);
  return images;
}

std::string SyntheticRecording::describe(std::size_t /*pair*/, std::size_t camera) const {
  return fmt::format("synthetic images of {} by {} pixels", sizes[camera].columns, sizes[camera].rows);
}

}  // namespace fieldscope::piv

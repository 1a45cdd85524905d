#include "tests/ui/ring_scene.h"

#include <cmath>
#include <random>

#include "tests/support/lattices.h"

namespace fieldscope::test {
namespace {

constexpr Lattice vectors{{{60, 50, 30}}, {-29.5, -24.5, -14.5}};
constexpr Lattice voxels{{{180, 150, 90}}, {-30 + 1.0 / 6, -25 + 1.0 / 6, -15 + 1.0 / 6}, {1.0 / 3, 1.0 / 3, 1.0 / 3}};

/// Lamb and Oseen's vortex about the ring's core, fading with distance.
Point3 velocityAt(Point3 place) {
  constexpr double core = 4;
  const auto [x, y, z] = place - ringCentre;
  const double fromAxis = std::hypot(x, y);
  const double out = fromAxis - ringRadius;
  const double squared = out * out + z * z;
  const double rate = 10 * -std::expm1(-squared / (core * core)) / squared * std::exp(-squared / 200);
  return Point3{z * x / ringRadius, z * y / ringRadius, -out} * rate;
}

/// Q = -tr(G²) / 2 of the velocity gradient G, by central differences. The outermost nodes have none.
std::vector<float> qCriterion(const HostFields& fields) {
  const std::array components{fields.at("u").data(), fields.at("v").data(), fields.at("w").data()};
  const Extent3 extent = vectors.extent;
  const std::array strides{1, extent.x, extent.x * extent.y};
  std::vector<float> q(extent.size(), NAN);
  for (std::int64_t node = 0; node < extent.size(); ++node) {
    if (!extent.contains(extent.place(node) - Index3{1, 1, 1}) ||
        !extent.contains(extent.place(node) + Index3{1, 1, 1}))
      continue;
    const auto slope = [&](int of, int along) {
      return (components[of][node + strides[along]] - components[of][node - strides[along]]) / 2;
    };
    q[node] = 0;
    for (int term = 0; term < 9; ++term) q[node] -= slope(term / 3, term % 3) * slope(term % 3, term / 3) / 2;
  }
  return q;
}

std::vector<float> particles(std::mt19937& random) {
  std::vector<float> intensity(voxels.extent.size());
  for (int particle = 0; particle < 4500; ++particle) {
    const Index3 centre = voxels.extent.place(static_cast<std::int64_t>(random() % intensity.size()));
    const float brightness = std::uniform_real_distribution(30.0F, 200.0F)(random);
    for (int neighbour = 0; neighbour < 27; ++neighbour) {
      const Index3 step = Extent3{{3, 3, 3}}.place(neighbour) - Index3{1, 1, 1};
      if (voxels.extent.contains(centre + step))
        intensity[voxels.extent.index(centre + step)] += brightness * std::exp(-static_cast<float>(dot(step, step)));
    }
  }
  return intensity;
}

}  // namespace

std::shared_ptr<FrameSource> ringScene(Device device) {
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): a test must repeat
  std::normal_distribution noise(0.0, 0.015);
  const std::array components{Field{"u", "u", "m/s", "", Palette::diverging},
                              Field{"v", "v", "m/s", "", Palette::diverging},
                              Field{"w", "w", "m/s", "", Palette::diverging}};
  HostFields fields;
  for (int axis = 0; axis < 3; ++axis) {
    fields[components[axis].key] =
        on_nodes(vectors, [&](Point3 place) { return velocityAt(place)[axis] + noise(random); });
  }
  fields["speed"] =
      on_nodes(vectors, [](Point3 place) { return std::sqrt(dot(velocityAt(place), velocityAt(place))); });
  fields["ramp"] = on_nodes(vectors, [](Point3 place) { return dot(place, {1, 2, 3}); });
  fields["q"] = qCriterion(fields);
  fields["intensity"] = particles(random);

  const Field speed{"speed", "Speed", "m/s"};
  Scene scene{.bounds = {{-30, -25}, {30, 25}}, .length_unit = "mm", .depth = {{-15, 15}}};
  scene.layers = {
      {"Particles", VolumeLayer{voxels, {{"intensity", "Intensity", "", "", Palette::grey}}}, true},
      {"Slice",
       VolumeLayer{vectors, {speed, components[2], {"ramp", "Ramp", "mm"}, {"missing", "Missing"}}, VolumeLook::slice},
       true},
      {"Vortices", VolumeLayer{vectors, {{"q", "Q", "1/ms²", "", Palette::diverging}}, VolumeLook::isosurface}},
      {"Arrows", VectorLayer{vectors, components, {speed, components[2]}}}};
  return still_source(device, std::move(scene), fields, "A vortex ring");
}

}  // namespace fieldscope::test

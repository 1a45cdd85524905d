#include "tests/ui/plate_scene.h"

#include <cmath>
#include <complex>
#include <numbers>

#include "tests/support/particle_bodies.h"

namespace fieldscope::test {
namespace {

constexpr double plateLength = 0.1;
constexpr double ballRadius = 0.012;

double distanceToCrack(Point3 at) {
  if (at.x > 0.03) return 1;
  return std::abs(std::abs(at.y) - (at.x < 0 ? 0 : 0.45 * at.x + 0.05 * at.x * std::sin(400 * at.z)));
}

/// The pattern about the tip of a crack in mode I.
double stressAt(Point3 at) {
  const std::complex fromTip(at.x, at.y);
  return 1e8 * std::cos(1.5 * std::arg(fromTip)) / std::sqrt(1 + std::abs(fromTip) / 0.004);
}

Point3 opening(Point3 at) { return {0, at.x < 0 ? std::copysign(3e-4 * at.x, at.y) : 0, 0}; }

Point3 dent(Point3 at) { return {0, 0, -0.008 * std::exp(-(at.x * at.x + at.y * at.y) / 6e-4)}; }

/// Points of Fibonacci's spiral.
Layer ball(HostFields& fields, Point3 centre) {
  constexpr int count = 3000;
  std::vector<Point3> places;
  for (int i = 0; i < count; ++i) {
    const double z = 1 - (2 * i + 1.0) / count;
    const std::complex around = std::polar(std::sqrt(1 - z * z), 2 * std::numbers::pi * std::numbers::phi * i);
    places.push_back(centre + Point3{around.real(), around.imag(), z} * ballRadius);
  }
  const std::array moved = put_vectors(fields, "ball_u", places, [](Point3) { return dent({}); });
  return {"Impactor", ParticleLayer{count,
                                    ballRadius * std::sqrt(4 * std::numbers::pi / count),
                                    put_vectors(fields, "ball_", places),
                                    {moved.begin(), moved.end()}}};
}

}  // namespace

std::shared_ptr<FrameSource> plateScene(Device device, const Plate& plate) {
  const double spacing = plateLength / plate.particles.x;
  const std::vector places = block_of(plate.particles, spacing);
  HostFields fields;
  fields["damage"] =
      values_at(places, [&](Point3 at) { return 0.8 * std::exp(-std::pow(distanceToCrack(at) / (1.5 * spacing), 2)); });
  fields["stress"] = values_at(places, stressAt);
  fields["stress"].front() = 1e11;
  fields["rest"].resize(places.size());
  fields["part"] = values_at(places, [](Point3 at) { return at.x < 0 ? 1 : 2; });
  const std::array moved = put_vectors(fields, "u", places, plate.struck ? dent : opening);
  const ParticleLayer body{.count = places.size(),
                           .diameter = spacing,
                           .positions = put_vectors(fields, "", places),
                           .displacements = {moved.begin(), moved.end()},
                           .fields = {{"damage", "Damage"},
                                      {"stress", "Stress", "Pa", "", Palette::diverging},
                                      {"rest", "Rest", "Pa", "", Palette::diverging},
                                      {"part", "Part", "", "", Palette::labels}},
                           .filter = {"Cracks only", "damage", 0.3}};

  const auto [x, y, z] = plate.particles.as<double>() * (spacing / 2);
  Scene scene{.layers = {{"Body", body}}, .bounds = {{-x, -y}, {x, y}}};
  if (plate.particles.z > 1) scene.depth = {{-z, z}};
  if (plate.struck) scene.layers.push_back(ball(fields, {0, 0, z + ballRadius}));
  return still_source(device, std::move(scene), fields, "t = 42 µs");
}

}  // namespace fieldscope::test

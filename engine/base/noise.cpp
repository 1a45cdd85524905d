#include "engine/base/noise.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

double smooth_noise(Point p) {
  const auto i = static_cast<std::int64_t>(std::floor(p.x));
  const auto j = static_cast<std::int64_t>(std::floor(p.y));
  const auto along_row = [&](std::int64_t row) {
    return std::lerp(lattice_noise(i, row), lattice_noise(i + 1, row), smooth_step(0, 1, p.x - std::floor(p.x)));
  };
  return std::lerp(along_row(j), along_row(j + 1), smooth_step(0, 1, p.y - std::floor(p.y)));
}

}  // namespace

double lattice_noise(std::int64_t i, std::int64_t j) {
  auto bits = static_cast<std::uint64_t>(i) * 73'856'093 + static_cast<std::uint64_t>(j) * 19'349'663 + 1;
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 29)) * 0x9e3779b97f4a7c15;
  return static_cast<double>(bits >> 11) / 0x1p52 - 1;
}

double relief(Point p, double size, double roughness) {
  p = p * (1 / size);
  double sum = 0;
  double amplitude = 1;
  for (int octave = 0; octave < 5; ++octave, amplitude *= roughness) {
    // Each octave is turned against the last.
    p = Point{0.8 * p.x - 0.6 * p.y + 17, 0.6 * p.x + 0.8 * p.y + 5};
    sum += amplitude * smooth_noise(p);
    p = p * 2;
  }
  return sum;
}

double smooth_step(double from, double to, double x) {
  const double t = std::clamp((x - from) / (to - from), 0.0, 1.0);
  return t * t * (3 - 2 * t);
}

}  // namespace fieldscope

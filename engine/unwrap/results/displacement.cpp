#include "engine/unwrap/results/displacement.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/parallel.h"
#include "engine/base/statistics.h"

namespace fieldscope::unwrap {
namespace {

std::optional<float> median_of(std::vector<float> values) {
  std::erase_if(values, [](float value) { return std::isnan(value); });
  if (values.empty()) return {};
  return median(std::move(values));
}

std::optional<float> median_around(std::span<const float> phase, std::span<const float> components, const Grid& grid,
                                   Point point, int radius) {
  const Point pixel = grid.to_pixel(point);
  const auto row = static_cast<int>(pixel.y);
  const auto column = static_cast<int>(pixel.x);
  std::vector<float> values;
  for (int y = std::max(row - radius, 0); y <= std::min(row + radius, grid.rows - 1); ++y) {
    for (int x = std::max(column - radius, 0); x <= std::min(column + radius, grid.columns - 1); ++x) {
      const std::size_t i = static_cast<std::size_t>(y) * grid.columns + x;
      if (!std::isnan(components[i])) values.push_back(phase[i]);
    }
  }
  return median_of(std::move(values));
}

}  // namespace

std::optional<float> reference_phase(std::span<const float> phase, std::span<const float> components, const Grid& grid,
                                     const DisplacementSettings& settings) {
  if (settings.reference) return median_around(phase, components, grid, *settings.reference, settings.reference_radius);
  // A million evenly spread pixels give the median closely enough.
  std::vector<float> labelled;
  for (std::size_t i = 0; i < phase.size(); i += phase.size() >> 20 | 1) {
    if (components[i] == 1) labelled.push_back(phase[i]);
  }
  return median_of(labelled.empty() ? std::vector(phase.begin(), phase.end()) : std::move(labelled));
}

HostArray<float> displacement_of(std::span<const float> phase, float reference, double wavelength, PhaseSign sign) {
  const auto metres_per_radian =
      static_cast<float>((sign == PhaseSign::away ? -wavelength : wavelength) / (4 * std::numbers::pi));
  HostArray<float> metres(phase.size());
  parallel_for(phase.size(), [&](std::size_t i) { metres[i] = (phase[i] - reference) * metres_per_radian; }, 1 << 16);
  return metres;
}

}  // namespace fieldscope::unwrap

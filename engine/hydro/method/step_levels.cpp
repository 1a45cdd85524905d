#include "engine/hydro/method/step_levels.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/base/parallel.h"

namespace fieldscope::hydro {
namespace {

constexpr int highest_level = 6;

// What is allowed for anywhere. Where the flow exceeds it, all steps shorten together.
constexpr double least_depth = 1;
constexpr double current_speed = 1;

std::span<const std::int32_t> around(const Mesh& mesh, const Neighbours& neighbours, std::size_t cell) {
  return std::span(neighbours[cell]).first(mesh.cells[cell].sides());
}

std::vector<double> largest_nearby(const Mesh& mesh, const Neighbours& neighbours, const std::vector<double>& values) {
  std::vector<double> largest = values;
  parallel_for(values.size(), [&](std::size_t cell) {
    for (const std::int32_t other : around(mesh, neighbours, cell)) {
      if (other != no_cell) largest[cell] = std::max(largest[cell], values[other]);
    }
  });
  return largest;
}

/// How many times a second a wave crosses each cell at high water.
std::vector<double> expected_rates(const Model& model) {
  double high_water = -INFINITY;
  for (const Boundary& boundary : model.boundaries) {
    if (boundary.type != BoundaryType::discharge && !boundary.forcing.empty())
      high_water = std::max(high_water, boundary.peak());
  }
  std::vector<double> depths(model.bed.size());
  for (std::size_t cell = 0; cell < depths.size(); ++cell)
    depths[cell] = std::max({model.initial.depth[cell], high_water - model.bed[cell], least_depth});
  depths = largest_nearby(*model.mesh, *model.neighbours, depths);
  std::vector rates = inverse_reaches(*model.mesh, *model.neighbours);
  for (std::size_t cell = 0; cell < rates.size(); ++cell)
    rates[cell] *= std::sqrt(model.numerics.gravity * depths[cell]) + current_speed;
  return rates;
}

void grade(const Model& model, std::vector<std::int32_t>& levels) {
  for (std::int32_t level = 0; level < highest_level; ++level) {
    for (std::size_t cell = 0; cell < levels.size(); ++cell) {
      if (levels[cell] != level) continue;
      for (const std::int32_t other : around(*model.mesh, *model.neighbours, cell)) {
        if (other != no_cell) levels[other] = std::min(levels[other], level + 1);
      }
    }
  }
}

}  // namespace

std::vector<double> inverse_reaches(const Mesh& mesh, const Neighbours& neighbours) {
  std::vector<double> own(mesh.cells.size());
  parallel_for(own.size(), [&](std::size_t cell) { own[cell] = 1 / mesh.inradius(mesh.cells[cell]); });
  return largest_nearby(mesh, neighbours, own);
}

std::vector<std::int32_t> step_levels(const Model& model) {
  if (!model.numerics.local_steps || model.layering.count() > 0) return {};
  const std::vector rates = expected_rates(model);
  const double fastest = std::ranges::max(rates);
  const double slowest = model.numerics.cfl / model.numerics.longest_step;
  std::vector<std::int32_t> levels(rates.size());
  for (std::size_t cell = 0; cell < rates.size(); ++cell)
    levels[cell] = std::clamp(std::ilogb(fastest / std::max(rates[cell], slowest)), 0, highest_level);
  grade(model, levels);
  return levels;
}

}  // namespace fieldscope::hydro

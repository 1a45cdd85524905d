#include "engine/hydro/setup/footprint.h"

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/hydro/method/shallow_water.h"

namespace fieldscope::hydro {

std::size_t device_bytes(const Model& model) {
  constexpr std::size_t frames = 3 * sizeof(FieldArrays) / sizeof(float*) * sizeof(float);
  constexpr std::size_t viewer = 52;
  const std::size_t cells = model.bed.size();
  const std::size_t layered = 3 * (5 + model.layering.tracers.size()) * model.layering.shares.size() * sizeof(float);
  return ShallowWater::bytes_needed(model) + cells * (frames + layered + viewer);
}

std::size_t device_bytes(const Setup& setup) {
  const AnalysisPlan& plan = setup.analysis;
  if (plan.candidates.empty()) return device_bytes(setup.model);
  constexpr std::size_t sample = sizeof(FieldArrays) / sizeof(float*) * sizeof(float);
  const std::size_t sums = 3 * plan.terms() * sizeof(double);
  const std::size_t maps = 3 * (4 + 2 * plan.resolved.size()) * sizeof(float);  // each frame may hold its own
  return device_bytes(setup.model) + setup.model.bed.size() * (sample + sums + maps);
}

std::size_t least_device_bytes(const Settings& settings, std::size_t cells) {
  Model sample;
  sample.mesh = std::make_shared<const Mesh>(grid_mesh({{0, 0}, {1, 1}}, 100, 100, true));
  sample.bed.resize(sample.mesh->cells.size());
  sample.numerics = settings.numerics;
  sample.layering.shares.resize(settings.layers.count.value_or(0));
  return device_bytes(sample) / sample.bed.size() * cells;
}

void require_host_memory(std::size_t cells) {
  constexpr std::size_t most_cells = 500'000'000;  // their corners are counted in 32 bits
  constexpr std::size_t setup_bytes_per_cell = 480;
  const std::string what = fmt::format("a mesh of {} cells", format_count(cells));
  if (cells > most_cells) throw InputError(fmt::format("{} is over the limit of {}", what, format_count(most_cells)));
  require_memory(Device::cpu(), cells * setup_bytes_per_cell, what);
}

}  // namespace fieldscope::hydro

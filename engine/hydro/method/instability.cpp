#include "engine/hydro/method/instability.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/errors.h"

namespace fieldscope::hydro {

void report_instability(const Mesh& mesh, const FlowState& state, double time) {
  const auto wildness = [&](std::size_t cell) {
    const double depth = state.depth[cell];
    const double measure = depth == 0 ? 0 : length(state.discharge[cell]) / depth + std::sqrt(depth);
    return std::isnan(measure) ? INFINITY : measure;
  };
  const std::size_t cell = std::ranges::max(std::views::iota(std::size_t{0}, mesh.cells.size()), {}, wildness);
  const Point place = mesh.centroid(mesh.cells[cell]);
  throw RunError(
      fmt::format("the flow became unstable at t = {:.6g} s in cell {}, at ({:.8g}, {:.8g}). Look there for a very "
                  "thin cell or a wrong "
                  "bed height, check the boundary values, or lower numerics.cfl",
                  time, cell + 1, place.x, place.y));
}

}  // namespace fieldscope::hydro

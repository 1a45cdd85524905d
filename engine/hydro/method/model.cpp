#include "engine/hydro/method/model.h"

#include <algorithm>
#include <utility>

#include "engine/base/parallel.h"

namespace fieldscope::hydro {

double Boundary::peak() const {
  double highest = std::ranges::max(forcing, {}, &SeriesPoint::value).value;
  for (const Harmonic& harmonic : tide)
    highest +=
        std::abs(std::ranges::max(harmonic.level, {}, [](std::complex<double> level) { return std::abs(level); }));
  return highest;
}

bool Model::is_coastal() const {
  return drag_law != DragLaw::manning || viscosity.smagorinsky > 0 || viscosity.constant > 0 || !coriolis.empty() ||
         !weather.times.empty() || !sections.empty() || numerics.local_steps || layering.count() > 0;
}

Model dry_model(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Neighbours> neighbours) {
  const std::size_t cells = mesh->cells.size();
  Model model{.mesh = std::move(mesh),
              .neighbours = std::move(neighbours),
              .bed = std::vector<double>(cells),
              .roughness = std::vector<double>(cells),
              .initial = {std::vector<double>(cells), std::vector<Point>(cells)}};
  parallel_for(cells, [&](std::size_t cell) { model.bed[cell] = model.mesh->mean_height(model.mesh->cells[cell]); });
  return model;
}

}  // namespace fieldscope::hydro

#include "engine/hydro/method/model.h"

#include <utility>

namespace fieldscope::hydro {

Model dry_model(std::shared_ptr<const Mesh> mesh, std::shared_ptr<const Neighbours> neighbours) {
  const std::size_t cells = mesh->cells.size();
  Model model{.mesh = std::move(mesh),
              .neighbours = std::move(neighbours),
              .bed = std::vector<double>(cells),
              .manning = std::vector<double>(cells),
              .initial = {std::vector<double>(cells), std::vector<Point>(cells)}};
#pragma omp parallel for
  for (std::size_t cell = 0; cell < cells; ++cell) model.bed[cell] = model.mesh->mean_height(model.mesh->cells[cell]);
  return model;
}

}  // namespace fieldscope::hydro

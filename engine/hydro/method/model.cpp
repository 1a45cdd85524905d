#include "engine/hydro/method/model.h"

#include <utility>

#include "engine/base/parallel.h"

namespace fieldscope::hydro {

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

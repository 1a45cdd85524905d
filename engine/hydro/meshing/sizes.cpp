#include "engine/hydro/meshing/sizes.h"

#include <cmath>

#include "engine/base/text.h"
#include "engine/case/path.h"

namespace fieldscope::hydro::meshing {

Sizes::Sizes(const MeshSettings& settings, double area) {
  constexpr double usual_cells = 6000;
  finest = largest = settings.size.value_or(round_down_nicely(std::sqrt(area / (unit_cell_area * usual_cells))));
  const auto consider = [&](double size, std::string key) {
    if (size < finest) std::tie(finest, finest_key) = std::pair(size, std::move(key));
    return std::min(size, largest);
  };
  shore = consider(settings.shore_size.value_or(largest), "mesh.shore_size");
  shallow = consider(settings.full_size_depth ? settings.shallow_size.value_or(largest / 10) : largest,
                     settings.shallow_size ? "mesh.shallow_size" : "mesh.size");
  for (std::size_t i = 0; i < settings.refinements.size(); ++i)
    consider(settings.refinements[i].size, record_path("mesh.refinements", i) + ".size");
}

double least_detail(const MeshSettings& settings, const Box& box) {
  constexpr double least_share_of_water = 0.01;
  return Sizes(settings, least_share_of_water * box.width() * box.height()).finest;
}

}  // namespace fieldscope::hydro::meshing

#pragma once

#include <string>

#include "engine/hydro/meshing/mesh_settings.h"

namespace fieldscope::hydro::meshing {

/// The area of an equilateral triangle with sides of 1.
constexpr double unit_cell_area = 0.4330127;

/// The sizes of the settings, with defaults that suit an area.
struct Sizes {
  Sizes(const MeshSettings& settings, double area);

  double largest;
  double shore;
  double shallow;
  double finest;
  std::string finest_key = "mesh.size";
};

/// The width below which a feature of the data cannot matter to a mesh that lies somewhere in `box`.
double least_detail(const MeshSettings& settings, const Box& box);

}  // namespace fieldscope::hydro::meshing

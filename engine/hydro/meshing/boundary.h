#pragma once

#include "engine/hydro/meshing/size_field.h"

namespace fieldscope::hydro::meshing {

constexpr double shortest_side = 0.65;  ///< of the size

/// Divides a side into edges of about the size, evenly in units of it. Returns where each begins.
std::vector<Point> divided(const Segment& side, const SizeField& sizes);

/// The region with sides about as long as the cells beside them. Corners stay, finer detail goes, and no side crosses
/// another: a thin spit of land still holds back the water.
Region fitted_to_cells(Region region, const SizeField& sizes);

}  // namespace fieldscope::hydro::meshing

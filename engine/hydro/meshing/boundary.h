#pragma once

#include "engine/hydro/meshing/size_field.h"

namespace fieldscope::hydro::meshing {

/// The region with sides about as long as the cells beside them. Corners stay, finer detail goes, and no side crosses
/// another: a thin spit of land still holds back the water.
Region fitted_to_cells(Region region, const SizeField& sizes);

}  // namespace fieldscope::hydro::meshing

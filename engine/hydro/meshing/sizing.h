#pragma once

#include "engine/hydro/meshing/domain.h"
#include "engine/hydro/meshing/quadtree.h"
#include "engine/hydro/meshing/size_field.h"

namespace fieldscope::hydro::meshing {

struct Sizing {
  SizeField field;
  std::vector<Square> squares;  ///< cover the water, and are small enough for the field to be about linear in each
};

/// Lays the settings' sizes over the domain, which loses the islands that are smaller than a cell.
Sizing lay_sizes(const Meshing& meshing, Domain& domain);

}  // namespace fieldscope::hydro::meshing

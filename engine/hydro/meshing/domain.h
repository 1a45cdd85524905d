#pragma once

#include <vector>

#include "engine/hydro/meshing/meshing.h"

namespace fieldscope::hydro::meshing {

/// The water to be meshed, on the plane.
struct Domain {
  Region water;
  std::vector<Segment> sea_edges;  ///< lines that cut through water, and so are no shore
};

/// `outline` holds the settings' outline file, if any, in its own coordinates.
Domain find_domain(const Meshing& meshing, Features outline);

}  // namespace fieldscope::hydro::meshing

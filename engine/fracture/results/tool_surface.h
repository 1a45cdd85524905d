#pragma once

#include "engine/fracture/method/loading.h"

namespace fieldscope::fracture {

/// Points about `gap` apart that cover a tool from just inside: its surface, or its section by the plane. A cylinder
/// without ends is cut off at the box `within`.
std::vector<Point3> points_on(Tool tool, int dimension, double gap, const Box3& within);

}  // namespace fieldscope::fracture

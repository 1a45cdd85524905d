#pragma once

#include <vector>

#include "engine/io/mesh.h"

namespace fieldscope {

/// Anticlockwise triangles through the points, without flat ones. The number of cores plays no part.
std::vector<Cell> delaunay_triangles(const std::vector<Point>& points);

}  // namespace fieldscope

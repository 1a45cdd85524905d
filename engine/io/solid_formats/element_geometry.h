#pragma once

#include <vector>

#include "engine/io/element_mesh.h"
#include "engine/io/solid_mesh.h"

namespace fieldscope {

struct ElementMeasure {
  Point3 centroid;
  double size = 0;  ///< negative if the element is wound inside out, and zero if it is flat or crossed
};

/// Exact for plane faces. A warped face counts as four triangles round its middle, which gives the trilinear volume.
ElementMeasure measure_element(const ElementMesh& mesh, std::size_t element);

/// The nodes of a side, without the repeats of a collapsed element.
struct Side {
  SideCorners nodes{no_corner, no_corner, no_corner, no_corner};
  int count = 0;
};

Side side_of(const ElementMesh& mesh, std::size_t element, std::size_t side);

/// Adds the facet and the skin of a side that runs anticlockwise from outside.
void add_outer_side(SolidMesh& solid, std::int32_t element, const Side& side, const std::vector<Point3>& nodes);

}  // namespace fieldscope

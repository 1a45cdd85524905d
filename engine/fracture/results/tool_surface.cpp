#include "engine/fracture/results/tool_surface.h"

namespace fieldscope::fracture {

std::vector<Point3> points_on(Tool tool, int dimension, double gap, const Box3& within) {
  Point3 half{tool.radius, tool.radius, tool.radius};
  if (tool.axis >= 0 && std::isinf(tool.half_length)) {
    tool.centre[tool.axis] = within.centre()[tool.axis];
    tool.half_length = within.size()[tool.axis] / 2 + 2 * gap;
  }
  if (tool.axis >= 0) half[tool.axis] = tool.half_length;
  if (dimension == 2) half.z = 0;
  const Index3 reach = (half * (1 / gap)).as<int>();
  const Extent3 grid{reach * 2 + Index3{1, 1, 1}};
  std::vector<Point3> points;
  for (std::int64_t k = 0; k < grid.size(); ++k) {
    const Point3 point = tool.centre + (grid.place(k) - reach).as<double>() * gap;
    const auto [distance, normal] = tool.gap_to(point);
    if (distance > 0) continue;
    if (distance > -1.5 * gap) {
      points.push_back(point - normal * (distance + 0.7 * gap));
    } else if (dimension == 2) {
      points.push_back(point);
    }
  }
  return points;
}

}  // namespace fieldscope::fracture

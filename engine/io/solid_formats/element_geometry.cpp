#include "engine/io/solid_formats/element_geometry.h"

#include <algorithm>
#include <cmath>

namespace fieldscope {
namespace {

Point3 mean_of(std::span<const std::int32_t> some, const std::vector<Point3>& nodes) {
  Point3 sum;
  for (const std::int32_t node : some) sum = sum + nodes[node];
  return sum * (1.0 / static_cast<double>(some.size()));
}

/// Calls `visit(centre, area vector)` for an edge, a triangle, or the four triangles of a quadrilateral.
template <class Visit>
void for_each_flat_piece(const Side& side, const std::vector<Point3>& nodes, Point3 origin, const Visit& visit) {
  const auto corner = [&](int k) { return nodes[side.nodes[k % side.count]] - origin; };
  const auto triangle = [&](Point3 a, Point3 b, Point3 c) {
    visit((a + b + c) * (1.0 / 3), cross(b - a, c - a) * 0.5);
  };
  if (side.count == 2) visit((corner(0) + corner(1)) * 0.5, cross(corner(1) - corner(0), {0, 0, 1}));
  if (side.count == 3) triangle(corner(0), corner(1), corner(2));
  if (side.count < 4) return;
  const Point3 middle = (corner(0) + corner(1) + corner(2) + corner(3)) * 0.25;
  for (int k = 0; k < 4; ++k) triangle(corner(k), corner(k + 1), middle);
}

}  // namespace

Side side_of(const ElementMesh& mesh, std::size_t element, std::size_t side) {
  const auto nodes = mesh.nodes_of(element);
  Side found;
  for (const std::int32_t corner : mesh.topology(element).sides[side]) {
    if (corner != no_corner && std::ranges::count(found.nodes, nodes[corner]) == 0)
      found.nodes[found.count++] = nodes[corner];
  }
  return found;
}

ElementMeasure measure_element(const ElementMesh& mesh, std::size_t element) {
  const Point3 apex = mean_of(mesh.corners_of(element), mesh.nodes);
  if (mesh.elements[element].shape == ElementShape::sphere) return {apex, std::max(0.0, mesh.sphere_volumes[element])};

  // In d dimensions the cone from the apex to a piece has the size centre · area / d, and its centroid lies
  // d / (d + 1) of the way there.
  const ShapeTopology& topology = mesh.topology(element);
  const double d = topology.dimension;
  double size = 0;
  double unsigned_size = 0;
  double squared_reach = 0;
  Point3 moment;
  for (std::size_t k = 0; k < topology.sides.size(); ++k) {
    const Side side = side_of(mesh, element, k);
    if (side.count < topology.dimension) continue;
    for_each_flat_piece(side, mesh.nodes, apex, [&](Point3 centre, Point3 area) {
      const double cone = dot(centre, area) / d;
      size += cone;
      unsigned_size += std::abs(cone);
      squared_reach = std::max(squared_reach, dot(centre, centre));
      moment = moment + centre * (cone * d / (d + 1));
    });
  }
  const bool flat = !(std::abs(size) > 1e-12 * std::pow(squared_reach, d / 2));
  const bool crossed = std::abs(size) < 0.6 * unsigned_size;  // a fifth of it is inside out
  return flat || crossed ? ElementMeasure{apex, 0} : ElementMeasure{apex + moment * (1 / size), size};
}

void add_outer_side(SolidMesh& solid, std::int32_t element, const Side& side, const std::vector<Point3>& nodes) {
  const auto corner = [&](int k) { return nodes[side.nodes[k]]; };
  Point3 total;
  for_each_flat_piece(side, nodes, corner(0), [&](Point3, Point3 area) { total = total + area; });
  if (total == Point3{}) return;
  Point3 centroid = corner(0);
  for_each_flat_piece(side, nodes, corner(0), [&](Point3 centre, Point3 area) {
    centroid = centroid + centre * (dot(area, total) / dot(total, total));
  });
  solid.facets.push_back({element, centroid, total});

  if (side.count == 2) {
    const Point3 up{0, 0, 1};
    solid.skin.push_back({corner(0) - up, corner(1) - up, corner(1) + up});
    solid.skin.push_back({corner(0) - up, corner(1) + up, corner(0) + up});
  }
  for (int k = 2; k < side.count; ++k) solid.skin.push_back({corner(0), corner(k - 1), corner(k)});
}

}  // namespace fieldscope

#include <cmath>

#include "engine/base/statistics.h"
#include "engine/hydro/meshing/box_tree.h"
#include "engine/hydro/meshing/surface.h"
#include "engine/io/mesh_topology.h"

namespace fieldscope::hydro::meshing {
namespace {

void halve_quadrilaterals(Mesh& mesh) {
  std::vector<Cell> halves;
  for (Cell& cell : mesh.cells) {
    if (cell.sides() == 3) continue;
    const auto half = [whole = cell](int k) {
      return Cell{{whole.corner(k), whole.corner(k + 1), whole.corner(k + 2), Cell::no_node}};
    };
    const int start = mesh.area(half(0)) > 0 && mesh.area(half(2)) > 0 ? 0 : 1;
    halves.push_back(half(start + 2));
    cell = half(start);
  }
  mesh.cells.insert(mesh.cells.end(), halves.begin(), halves.end());
}

class MeshSurface final : public Surface {
 public:
  explicit MeshSurface(Mesh mesh) : mesh_(std::move(mesh)) {
    halve_quadrilaterals(mesh_);
    std::vector<Box> boxes;
    std::vector<double> areas;
    for (const Cell& cell : mesh_.cells) {
      boxes.push_back(bounds_of(corners_of(cell)));
      areas.push_back(mesh_.area(cell));
    }
    tree_ = BoxTree(boxes);
    spacing_ = std::sqrt(2 * median(std::move(areas)));
  }

  void from_plane(std::span<Point> /*points*/) const override {}
  void to_plane(std::span<Point> /*points*/) const override {}

  double height_at(Point point) const override {
    double height = NAN;
    tree_.any({point, point}, [&](std::int32_t index) {
      const Cell& cell = mesh_.cells[index];
      const auto [a, b, c] = corners_of(cell);
      const std::array weights{cross(b - point, c - point), cross(c - point, a - point), cross(a - point, b - point)};
      const double sum = weights[0] + weights[1] + weights[2];
      if (std::ranges::min(weights) < -1e-9 * sum) return false;
      height = 0;
      for (int k = 0; k < 3; ++k) height += weights[k] / sum * mesh_.heights[cell.nodes[k]];
      return true;
    });
    return height;
  }

  void trace(LevelTracer& tracer) const override {
    const Neighbours neighbours = find_neighbours(mesh_);
    for (std::size_t index = 0; index < mesh_.cells.size(); ++index) {
      std::array<LevelTracer::Corner, 3> corners{};
      std::array<bool, 3> outer{};
      for (int k = 0; k < 3; ++k) {
        const std::int32_t node = mesh_.cells[index].nodes[k];
        corners[k] = {node, mesh_.nodes[node], mesh_.heights[node]};
        outer[k] = neighbours[index][k] == no_cell;
      }
      tracer.add(corners, outer);
    }
  }

  double spacing() const override { return spacing_; }

 private:
  std::array<Point, 3> corners_of(const Cell& cell) const {
    return {mesh_.nodes[cell.nodes[0]], mesh_.nodes[cell.nodes[1]], mesh_.nodes[cell.nodes[2]]};
  }

  Mesh mesh_;
  BoxTree tree_;
  double spacing_;
};

}  // namespace

std::unique_ptr<Surface> mesh_surface(Mesh mesh) { return std::make_unique<MeshSurface>(std::move(mesh)); }

}  // namespace fieldscope::hydro::meshing

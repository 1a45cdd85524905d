#include <cmath>

#include "engine/compute/launch.h"
#include "engine/run/current_sampler.h"

namespace fieldscope {
namespace {

/// Follows each line of sight over the cells of a grid until it meets the surface, or the ground before it.
struct FindCurrents {
  static constexpr int slanted_steps = 128;

  MeshView mesh;
  PixelGrid grid;
  const std::int32_t* owners;
  const Sightline* sightlines;
  FieldView along_x;
  FieldView along_y;
  FieldView ground;  ///< perhaps without values
  bool ground_on_nodes;
  Current* currents;

  /// Negative if there is none.
  FS_HOST_DEVICE std::int32_t cell_under(Point3 p) const {
    const double column = (p.x - grid.region.min.x) / grid.region.width() * grid.columns;
    const double row = (p.y - grid.region.min.y) / grid.region.height() * grid.rows;
    const bool inside = column >= 0 && column < grid.columns && row >= 0 && row < grid.rows;
    return inside ? owners[static_cast<Index>(row) * grid.columns + static_cast<Index>(column)] - 1 : -1;
  }

  FS_HOST_DEVICE float ground_at(std::int32_t cell, Point3 p) const {
    if (ground.values == nullptr) return nothing;
    return (ground_on_nodes ? mesh.interpolate(ground, mesh.cells[cell], {p.x, p.y}) : ground[cell]).value;
  }

  FS_HOST_DEVICE Current follow(const Sightline& line) const {
    const Current none{{}, {nothing, nothing}};
    const int steps = line.from.x == line.to.x && line.from.y == line.to.y ? 1 : slanted_steps;
    const Point3 step = (line.to - line.from) * (1.0 / steps);
    bool came_over_mesh = true;
    for (int i = 0; i <= steps; ++i) {
      const Point3 p = i == steps ? line.to : line.from + step * i;
      const std::int32_t cell = cell_under(p);
      if (cell >= 0) {
        const Texel x = along_x[cell];
        if (p.z <= x.height) {
          if (!came_over_mesh) return none;  // it passes under the surface's edge
          const double overshoot = step.z < 0 ? smaller((p.z - x.height) / step.z, 1.0) : 0;
          const Point3 hit = p - step * overshoot;
          return {{hit.x, hit.y, x.height}, {x.value, along_y[cell].value}};
        }
        if (std::isnan(x.height) && p.z < ground_at(cell, p)) return none;
      }
      came_over_mesh = cell >= 0;
    }
    return none;
  }

  FS_HOST_DEVICE void operator()(Index i) const { currents[i] = follow(sightlines[i]); }
};

}  // namespace

std::vector<Current> sample_currents(const Executor& exec, MeshSampler& meshes, const Scene& scene, const Frame& frame,
                                     const CurrentRequest& request) {
  const Field& x = scene.field(request.components[0]);
  const FieldView along_x = view_of(scene, frame, x, request.stratum);
  const FieldView along_y = view_of(scene, frame, scene.field(request.components[1]), request.stratum);
  if (along_x.values == nullptr || along_y.values == nullptr || request.sightlines.empty()) return {};

  const std::shared_ptr<const Mesh>& mesh = scene.mesh_of(x.key);
  const Field* ground = ground_under(scene, x);
  const Buffer<Sightline> sightlines(exec, request.sightlines);
  auto currents = Buffer<Current>::unset(exec, sightlines.size());
  exec.for_each("sample.currents", static_cast<Index>(currents.size()),
                FindCurrents{meshes.view(mesh), request.grid, meshes.cover(mesh, request.grid), sightlines.data(),
                             along_x, along_y, ground != nullptr ? view_of(scene, frame, *ground) : FieldView{},
                             ground != nullptr && ground->location == Location::node, currents.data()});
  std::vector found = currents.download();
  std::erase_if(found, [](const Current& current) { return !std::isfinite(current.velocity.x + current.velocity.y); });
  return found;
}

}  // namespace fieldscope

#pragma once

#include <memory>
#include <span>
#include <string>

#include "engine/hydro/meshing/level_tracer.h"
#include "engine/io/mesh.h"
#include "engine/io/raster.h"

namespace fieldscope::hydro::meshing {

/// The elevations of one file. It has coordinates of its own, which over a cell are as good as linear in the plane's.
class Surface {
 public:
  virtual ~Surface() = default;

  virtual void from_plane(std::span<Point> points) const = 0;
  virtual void to_plane(std::span<Point> points) const = 0;
  /// At a point in its own coordinates. NaN where it has no data.
  virtual double height_at(Point point) const = 0;
  /// In its own coordinates.
  virtual void trace(LevelTracer& tracer) const = 0;
  /// The usual distance between its values, in metres.
  virtual double spacing() const = 0;
};

/// Bilinear between the centres of pixels, and level from the outermost ones to the raster's edge.
std::unique_ptr<Surface> raster_surface(Raster raster, const std::string& plane_crs);

/// Linear in each triangle of an anticlockwise mesh on the plane.
std::unique_ptr<Surface> mesh_surface(Mesh mesh);

}  // namespace fieldscope::hydro::meshing

#include "engine/hydro/meshing/meshing.h"

#include <fmt/format.h>

namespace fieldscope::hydro::meshing {

Region Meshing::on_plane(const Shape& shape) const {
  const bool circle = shape.radius > 0;
  const Region region =
      merged({{Shape{on_plane(circle ? shape.points : following_axes(shape.points)), shape.radius}.outline()}});
  if (region.empty()) throw InputError("this shape has no area");
  return region;
}

std::vector<Point> Meshing::on_plane(std::vector<Point> points) const {
  sources.projection.to_plane(points);
  return points;
}

Features Meshing::read_near(const std::filesystem::path& file, const Box& box) const {
  stage("Reading " + file.filename().string());
  const std::string& case_crs = sources.projection.source_crs();
  const Area area{sources.projection.crs(), box};
  Features features = read_features(file, Area{case_crs, area.box_in(case_crs)});
  features.transform(area.crs, case_crs);
  return features;
}

std::string Meshing::describe(Point on_plane) const {
  sources.projection.from_plane({&on_plane, 1});
  return fmt::format("({:.7g}, {:.7g})", on_plane.x, on_plane.y);
}

}  // namespace fieldscope::hydro::meshing

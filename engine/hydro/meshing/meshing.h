#pragma once

#include <vector>

#include "engine/hydro/meshing/bathymetry.h"
#include "engine/io/vector_file.h"

namespace fieldscope::hydro::meshing {

/// What the steps of meshing share.
struct Meshing {
  const MeshSettings& settings;
  const Sources& sources;
  const Bathymetry& bathymetry;
  double detail;  ///< see `least_detail`
  const StageHandler& stage;
  const SizeCheck& approve;
  std::vector<LogEntry>& notes;

  /// A shape of the case.
  Region on_plane(const Shape& shape) const;
  std::vector<Point> on_plane(std::vector<Point> points) const;
  /// The features of a vector file in and around a box, on the plane.
  Features read_near(const std::filesystem::path& file, const Box& box) const;
  /// "(x, y)" in the coordinates of the case.
  std::string describe(Point on_plane) const;
};

}  // namespace fieldscope::hydro::meshing

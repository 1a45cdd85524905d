#pragma once

#include <span>
#include <vector>

#include "engine/hydro/meshing/sources.h"

namespace fieldscope::hydro::meshing {

/// The elevations of all sources together.
class Bathymetry {
 public:
  /// Regions leave out what is narrower than `detail`.
  Bathymetry(const Sources& sources, double detail, StageHandler stage)
      : surfaces_(sources.surfaces), detail_(detail), stage_(std::move(stage)) {}

  /// NaN where there is no data.
  std::vector<double> heights_at(std::span<const Point> points) const;
  /// The same, but where the data is finer than the cells, each node stands for the part of them that is nearest to it.
  std::vector<double> heights_of(const Mesh& mesh) const;

  /// Where there is data.
  Region cover() const;
  Region above(double level) const;

 private:
  Region part_of(const Surface& surface, Elevations wanted) const;

  std::span<const std::unique_ptr<Surface>> surfaces_;
  double detail_;
  StageHandler stage_;
};

}  // namespace fieldscope::hydro::meshing

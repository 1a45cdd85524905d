#pragma once

#include <functional>
#include <vector>

#include "engine/hydro/meshing/segments.h"
#include "engine/io/mesh.h"

namespace fieldscope::hydro::meshing {

struct Square {
  Point centre;
  double width;
  double size = 0;      ///< of cells, at the centre
  bool inside = false;  ///< the centre lies in the region

  /// About how many cells it stands for.
  double cells() const;
  /// From its centre to a cell beyond its corners.
  double reach() const { return 0.71 * width + size; }
  bool reaches(const SegmentIndex& segments) const;
};

using SizesAt = std::function<std::vector<double>(const std::vector<Point>&)>;

/// Covers a region and a cell beyond it with squares that are at most `cells_across` cells wide. Throws an InputError,
/// long before the end, if the sizes would make too many cells for Gmsh or for `approve`.
std::vector<Square> cover_with_squares(const RegionIndex& region, const SizesAt& sizes_at, double cells_across,
                                       const SizeCheck& approve);

}  // namespace fieldscope::hydro::meshing

#pragma once

#include <filesystem>
#include <vector>

#include "engine/base/geometry.h"
#include "engine/base/space.h"

namespace fieldscope::plasma {

/// A magnetic field from a table, whose rows are the nodes of a grid in any order. The grid may be uneven, and a table
/// without x or without y does not vary along it.
class MagneticMap {
 public:
  explicit MagneticMap(const std::filesystem::path& file);

  /// Infinite along an axis that it does not vary along.
  Box bounds() const;
  /// Bilinear, in T.
  Point3 at(Point point) const;

 private:
  std::vector<double> xs_;
  std::vector<double> ys_;
  std::vector<Point3> values_;
};

}  // namespace fieldscope::plasma

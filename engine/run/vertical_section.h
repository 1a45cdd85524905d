#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope {

struct SectionRequest {
  std::string field;        ///< on a mesh, and with a height
  std::vector<Point> line;  ///< two or more corners
  int columns = 0;
  bool smooth = true;

  bool operator==(const SectionRequest&) const = default;
};

/// A cut through the body that a field lies in, as evenly spaced columns along a line. NaN is no value.
struct VerticalSection {
  std::vector<double> corner_distances;  ///< along the line
  std::vector<Point> places;             ///< of the columns' centres
  std::vector<float> top;
  std::vector<float> bottom;   ///< of the body, or the ground where there is none
  std::vector<double> shares;  ///< of the strata, from the bottom up; one if the field is not layered
  std::vector<float> values;   ///< of all columns in the lowest stratum, then in the next

  double length() const { return corner_distances.back(); }
  double distance_of(std::size_t column) const;
  /// NaN outside the body. A `smooth` value is linear between the centres of strata.
  float value_at(std::size_t column, double height, bool smooth) const;
};

}  // namespace fieldscope

#pragma once

#include <array>
#include <vector>

#include "engine/base/space.h"

namespace fieldscope {

/// A vector field in the host's memory. Lines do not move along an axis that has one node, whose component is not read.
struct Flow {
  Lattice lattice;
  std::array<std::vector<float>, 3> components;
  std::vector<float> carried;  ///< any other field, which is read along the lines
};

/// It runs with the flow.
struct Streamline {
  std::vector<Point3> points;
  std::vector<float> carried;
};

/// Lines that start about `separation` apart, and end where they come within half of that of a line, leave the values,
/// or are slower than `slowest_share` of the fastest node. They are integrated by the classic Runge-Kutta method.
std::vector<Streamline> trace_streamlines(const Flow& flow, double separation, double slowest_share);

}  // namespace fieldscope

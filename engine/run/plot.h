#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace fieldscope {

struct Curve {
  std::string name;
  std::vector<double> y;  ///< NaN leaves a gap
};

/// Curves over one shared axis.
struct Plot {
  std::string title;
  std::string x_label;  ///< with its unit, as "Time (s)"
  std::string y_label;
  std::vector<double> x;
  std::vector<Curve> curves;
  bool logarithmic_x = false;
  bool logarithmic_y = false;
  bool scatter = false;  ///< the points are not joined

  /// Adds a point to each curve. `at` may go back and forth. A long plot loses the points that matter least to its
  /// shape, so that it stays cheap to copy and draw.
  void append(double at, std::span<const double> values);
  /// Takes over the points of the stored plot with the same title and curves, if there is one.
  void continue_from(std::span<const Plot> stored);
};

}  // namespace fieldscope

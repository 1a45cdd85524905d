#pragma once

#include <optional>

namespace fieldscope::piv {

inline constexpr int fewest_cameras = 3;
inline constexpr int most_cameras = 8;

struct ReconstructionOptions {
  int iterations = 5;
  double relaxation = 1.25;
  double faintest = 0.03;  ///< of a typical peak; a voxel is dark if any camera sees less
};

/// Sizes are in voxels.
struct CorrelationOptions {
  int window = 40;
  double overlap = 0.75;
  int passes = 3;
  std::optional<int> first_window;
  std::optional<double> largest_shift;
  double median_threshold = 2;
  double least_correlation = 0.2;
};

}  // namespace fieldscope::piv

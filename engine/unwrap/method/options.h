#pragma once

namespace fieldscope::unwrap {

/// The sides of the filter's windows, in pixels.
enum class Windows { blended, of_8, of_16, of_32, none };

struct MethodOptions {
  Windows windows = Windows::blended;
  double filter_strength = 1;
  double least_coherence = 0;
  bool bridge = true;
  int smallest_component = 100;
};

}  // namespace fieldscope::unwrap

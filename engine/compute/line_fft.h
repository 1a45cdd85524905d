#pragma once

#include <memory>

#include "engine/compute/executor.h"

namespace fieldscope {

/// Fourier transforms of real lines in double precision: by cuFFT, or by Eigen on the CPU. They work in place and do
/// not scale. A spectrum is `modes` pairs of a real and an imaginary part, and so the lines lie `2 * modes` apart.
class LineFft {
 public:
  LineFft(const Executor& exec, int length, int lines);

  static constexpr int modes(int length) { return length / 2 + 1; }

  void forward(double* values) const;
  void inverse(double* values) const;

 private:
  struct Plans;
  std::shared_ptr<Plans> plans_;
};

}  // namespace fieldscope

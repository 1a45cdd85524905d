#pragma once

#include <memory>

#include "engine/compute/complex.h"
#include "engine/compute/executor.h"

namespace fieldscope {

/// Fourier transforms of a batch of small squares that lie one after another: by cuFFT, or by Eigen on the CPU.
/// They work in place and do not scale. A spectrum may be stored transposed.
class SquareFft {
 public:
  SquareFft(const Executor& exec, int side, int batch);

  void forward(Complex* squares) const { transform(squares, -1); }
  void inverse(Complex* squares) const { transform(squares, 1); }

 private:
  void transform(Complex* squares, int sign) const;

  struct Plan;
  std::shared_ptr<Plan> plan_;
};

}  // namespace fieldscope

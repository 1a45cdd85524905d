#pragma once

#include <memory>

#include "engine/compute/complex.h"
#include "engine/compute/executor.h"

namespace fieldscope {

/// Fourier transforms of a batch of small squares or cubes that lie one after another: by cuFFT, or by Eigen on the
/// CPU. They work in place and do not scale. A spectrum may be stored with its axes in another order.
class BatchFft {
 public:
  BatchFft(const Executor& exec, int dimensions, int side, int batch);

  void forward(Complex* values) const { transform(values, -1); }
  void inverse(Complex* values) const { transform(values, 1); }

 private:
  void transform(Complex* values, int sign) const;

  struct Plan;
  std::shared_ptr<Plan> plan_;
};

}  // namespace fieldscope

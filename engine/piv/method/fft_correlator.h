#pragma once

#include <vector>

#include "engine/compute/fft.h"
#include "engine/piv/method/dense_slab.h"
#include "engine/piv/method/vector_field.h"

namespace fieldscope::piv {

/// Cross-correlates all windows of two volumes by FFT, in batches on concurrent queues.
class FftCorrelator {
 public:
  /// Peaks are sought up to `reach` cells from zero along each axis.
  FftCorrelator(const Executor& exec, const Windows& windows, int reach);

  static std::size_t bytes_for(Device device, const Windows& windows);

  /// Spreads out about `slab_rows` voxel rows of the volumes at a time.
  VectorField correlate(DenseSlab& first, DenseSlab& second, int slab_rows);

 private:
  struct Lane {
    Executor queue;
    BatchFft forward;
    BatchFft inverse;
    Buffer<Complex> spectra;
    Buffer<Complex> products;
  };

  Executor exec_;
  Windows windows_;
  int reach_;
  int couples_at_once_;
  std::vector<Lane> lanes_;
};

}  // namespace fieldscope::piv

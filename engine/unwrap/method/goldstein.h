#pragma once

#include <vector>

#include "engine/compute/buffer.h"
#include "engine/compute/fft.h"
#include "engine/unwrap/method/interferogram.h"

namespace fieldscope::unwrap {

/// Goldstein and Werner's filter, with a floor under which a spectrum counts as noise. The magnitude of what it returns
/// grows with the ratio of signal to noise, so in a sum over window sizes the size that suits a place prevails there.
class GoldsteinFilter {
 public:
  GoldsteinFilter(const Executor& exec, Extent extent, const MethodOptions& options);

  /// Each size of window takes four passes, whose windows overlap by half.
  int passes() const { return 4 * static_cast<int>(scales_.size()); }
  /// Where the passes start from: a share of the samples themselves, which is large where residues are few.
  Buffer<Complex> first_estimate(const Buffer<Complex>& samples, const Buffer<float>& residues) const;
  void add_pass(int pass, const Buffer<Complex>& samples, Buffer<Complex>& filtered);

 private:
  struct Scale {
    int side;
    float share;
    BatchFft fft;
  };

  template <int Side>
  void add_windows(const Scale& scale, Pixel offset, const Complex* samples, Complex* filtered);

  Executor exec_;
  Extent extent_;
  float strength_;
  Index tiles_at_once_;
  std::vector<Scale> scales_;
  Buffer<Complex> windows_;
};

}  // namespace fieldscope::unwrap

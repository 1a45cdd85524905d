#include "engine/compute/line_fft.h"

#include <complex>
#include <optional>
#include <vector>

#include <unsupported/Eigen/FFT>

#include "engine/base/parallel.h"
#include "engine/compute/cufft_plan.h"

namespace fieldscope {
namespace {

std::complex<double>* as_spectrum(double* line) { return reinterpret_cast<std::complex<double>*>(line); }

/// Calls `transform(fft, line, copy of the line)` for each line.
template <class Transform>
void transform_lines_on_cpu(double* values, int length, int lines, const Transform& transform) {
  const Index pitch = 2 * LineFft::modes(length);
  parallel_ranges(lines, 1 + 2048 / length, [&](Index first, Index end) {
    thread_local Eigen::FFT<double> fft({}, Eigen::FFT<double>::Unscaled | Eigen::FFT<double>::HalfSpectrum);
    std::vector<double> copy(pitch);
    for (double* line = values + first * pitch; line < values + end * pitch; line += pitch) {
      std::copy_n(line, pitch, copy.begin());
      transform(fft, line, copy.data());
    }
  });
}

}  // namespace

struct LineFft::Plans {
  int length;
  int lines;
  std::optional<CufftPlan> forward;
  std::optional<CufftPlan> inverse;
};

LineFft::LineFft(const Executor& exec, int length, int lines) : plans_(std::make_shared<Plans>(length, lines)) {
  if (!exec.device().is_cuda() || length == 1) return;
  plans_->forward.emplace(exec, std::span(&length, 1), CUFFT_D2Z, lines);
  plans_->inverse.emplace(exec, std::span(&length, 1), CUFFT_Z2D, lines);
}

void LineFft::forward(double* values) const {
  const int length = plans_->length;
  if (const auto& plan = plans_->forward) {
    check_cufft(cufftExecD2Z(plan->handle(), values, reinterpret_cast<cufftDoubleComplex*>(values)));
  } else if (length > 1) {
    transform_lines_on_cpu(values, length, plans_->lines,
                           [&](auto& fft, double* line, double* copy) { fft.fwd(as_spectrum(line), copy, length); });
  }
}

void LineFft::inverse(double* values) const {
  const int length = plans_->length;
  if (const auto& plan = plans_->inverse) {
    check_cufft(cufftExecZ2D(plan->handle(), reinterpret_cast<cufftDoubleComplex*>(values), values));
  } else if (length > 1) {
    transform_lines_on_cpu(values, length, plans_->lines,
                           [&](auto& fft, double* line, double* copy) { fft.inv(line, as_spectrum(copy), length); });
  }
}

}  // namespace fieldscope

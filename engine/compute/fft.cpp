#include "engine/compute/fft.h"

#include <algorithm>
#include <array>
#include <numbers>
#include <optional>

#include <Eigen/Core>

#include "engine/base/parallel.h"
#include "engine/compute/cufft_plan.h"

namespace fieldscope {
namespace {

/// The transform of one line, as a real matrix that acts on interleaved real and imaginary parts. At these sizes a
/// vectorised product is three times as fast as Eigen's scalar FFT.
Eigen::MatrixXf line_transform(int side, int sign) {
  Eigen::MatrixXf matrix(2 * side, 2 * side);
  for (Index row = 0; row < side; ++row) {
    for (Index column = 0; column < side; ++column) {
      const double angle = sign * 2 * std::numbers::pi * static_cast<double>(row * column) / side;
      const auto cosine = static_cast<float>(std::cos(angle));
      const auto sine = static_cast<float>(std::sin(angle));
      matrix.block<2, 2>(2 * row, 2 * column) << cosine, -sine, sine, cosine;
    }
  }
  return matrix;
}

/// Exchanges the first axis with the one whose elements lie `stride` apart.
void swap_axes(Eigen::MatrixXf& lines, Index stride) {
  const Index side = lines.rows() / 2;
  // A double stands in for a complex number, which only moves.
  auto* const values = reinterpret_cast<double*>(lines.data());
  using Square = Eigen::Map<Eigen::MatrixXd, 0, Eigen::OuterStride<>>;
  for (Index block = 0; block < lines.size() / 2; block += stride * side) {
    for (Index first = block; first < block + stride; first += side)
      Square(values + first, side, side, Eigen::OuterStride<>(stride)).transposeInPlace();
  }
}

void transform_on_cpu(const Eigen::MatrixXf& transform, std::span<const Index> strides, Complex* values, Index count) {
  const Index side = transform.rows() / 2;
  Eigen::Map<Eigen::MatrixXf> lines(&values->re, 2 * side, count / side);
  Eigen::MatrixXf halfway = transform * lines;
  for (std::size_t axis = 0; axis + 1 < strides.size(); ++axis) {
    swap_axes(halfway, strides[axis]);
    halfway = transform * halfway;
  }
  swap_axes(halfway, strides.back());
  lines.noalias() = transform * halfway;
}

}  // namespace

struct BatchFft::Plan {
  int dimensions;
  Index side;
  Index batch;
  Eigen::MatrixXf forward;
  Eigen::MatrixXf inverse;
  std::optional<CufftPlan> on_device;
};

BatchFft::BatchFft(const Executor& exec, int dimensions, int side, int batch)
    : plan_(std::make_shared<Plan>(dimensions, side, batch)) {
  if (!exec.device().is_cuda()) {
    plan_->forward = line_transform(side, -1);
    plan_->inverse = line_transform(side, 1);
    return;
  }
  std::array sides{side, side, side};
  plan_->on_device.emplace(exec, std::span(sides).first(dimensions), CUFFT_C2C, batch);
}

void BatchFft::transform(Complex* values, int sign) const {
  if (const auto& plan = plan_->on_device) {
    auto* const data = reinterpret_cast<cufftComplex*>(values);
    check_cufft(cufftExecC2C(plan->handle(), data, data, sign));
    return;
  }
  std::vector strides{plan_->side};
  if (plan_->dimensions == 3) strides.push_back(plan_->side * plan_->side);
  const Index size = strides.back() * plan_->side;
  if (sign > 0) std::ranges::reverse(strides);
  // Groups are fixed, so that rounding does not depend on the number of threads.
  const Index group = std::max<Index>(4096 / size, 1);
  const auto transform_group = [&](Index index) {
    transform_on_cpu(sign < 0 ? plan_->forward : plan_->inverse, strides, values + index * group * size,
                     size * std::min(group, plan_->batch - index * group));
  };
  parallel_for((plan_->batch + group - 1) / group, transform_group, 1);
}

}  // namespace fieldscope

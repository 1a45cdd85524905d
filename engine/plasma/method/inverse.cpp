#include "engine/plasma/method/inverse.h"

#include <Eigen/LU>

#include "engine/base/parallel.h"

namespace fieldscope::plasma {

std::vector<double> transposed_inverse(std::span<double> matrix, std::int64_t size) {
  constexpr std::int64_t batch = 256;  // fixed, so that rounding does not depend on the number of threads
  Eigen::Map<Eigen::MatrixXd> given(matrix.data(), size, size);
  given.transposeInPlace();
  const Eigen::PartialPivLU<Eigen::Ref<Eigen::MatrixXd>> factors(given);
  std::vector<double> result(matrix.size());
  Eigen::Map<Eigen::MatrixXd> inverse(result.data(), size, size);
  const auto solve = [&](std::int64_t part) {
    const std::int64_t count = std::min(batch, size - part * batch);
    inverse.middleCols(part * batch, count) =
        factors.solve(Eigen::MatrixXd::Identity(size, size).middleCols(part * batch, count));
  };
  parallel_for((size + batch - 1) / batch, solve, 1);
  return result;
}

}  // namespace fieldscope::plasma

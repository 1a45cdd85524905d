#include <functional>

#include "engine/compute/launch.h"
#include "tests/engine/compute/sample_kernels.h"

namespace fieldscope::test {
namespace {

struct Square {
  Index* squares;
  FS_HOST_DEVICE void operator()(Index i) const { squares[i] = i * i; }
};

struct ReverseHundred {
  static constexpr int threads = 32;
  static constexpr int teams_per_multiprocessor = 1;
  using Scratch = std::array<int, 100>;

  int* numbers;

  FS_HOST_DEVICE void operator()(Index tile, Scratch& scratch) const {
    Team::for_each(100, [&](int i) { scratch[i] = numbers[100 * tile + i]; });
    Team::sync();
    Team::for_each(100, [&](int i) { numbers[100 * tile + i] = scratch[99 - i]; });
  }
};

struct Element {
  const double* numbers;
  FS_HOST_DEVICE double operator()(Index i) const { return numbers[i]; }
};

struct Increment {
  Index* counter;
  FS_HOST_DEVICE void operator()(Index /*i*/) const { ++*counter; }
};

template <class Real>
struct TakeRoots {
  const Real* numbers;
  Roots<Real>* roots;
  FS_HOST_DEVICE void operator()(Index i) const {
    roots[i] = {reciprocal(numbers[i]), root(numbers[i]), inverse_cube_root(numbers[i])};
  }
};

}  // namespace

std::vector<Index> squares_up_to(const Executor& exec, Index count) {
  Buffer<Index> squares(exec, count);
  exec.for_each("square", count, Square{squares.data()});
  return squares.download();
}

std::vector<int> reversed_by_hundreds(const Executor& exec, const std::vector<int>& numbers) {
  Buffer<int> buffer(exec, numbers);
  exec.for_each_tile("reverse", std::ssize(numbers) / 100, ReverseHundred{buffer.data()});
  return buffer.download();
}

double sum_of(const Executor& exec, const std::vector<double>& numbers) {
  const Buffer<double> buffer(exec, numbers);
  return exec.reduce("sum", std::ssize(numbers), 0.0, Element{buffer.data()}, std::plus<>{});
}

Index count_by_repeating(const Executor& exec, const std::vector<Index>& batches) {
  Buffer<Index> counter(exec, 1);
  RecordedSteps recording;
  for (const Index steps : batches)
    exec.repeat(recording, steps, [&] { exec.for_each("count", 1, Increment{counter.data()}); });
  return counter.download().front();
}

template <class Real>
std::vector<Roots<Real>> roots_of(const Executor& exec, const std::vector<Real>& numbers) {
  const Buffer<Real> buffer(exec, numbers);
  Buffer<Roots<Real>> roots(exec, numbers.size());
  exec.for_each("roots", std::ssize(numbers), TakeRoots<Real>{buffer.data(), roots.data()});
  return roots.download();
}

template std::vector<Roots<float>> roots_of(const Executor&, const std::vector<float>&);
template std::vector<Roots<double>> roots_of(const Executor&, const std::vector<double>&);

}  // namespace fieldscope::test

#pragma once

#include <vector>

#include "engine/compute/executor.h"

/// Small uses of the executor's loops, for a suite that is not compiled by nvcc.
namespace fieldscope::test {

std::vector<Index> squares_up_to(const Executor& exec, Index count);
/// Reverses each run of 100 numbers, through a tile's scratch memory.
std::vector<int> reversed_by_hundreds(const Executor& exec, const std::vector<int>& numbers);
double sum_of(const Executor& exec, const std::vector<double>& numbers);
/// Counts on the device, in one `repeat` for each of `batches`.
Index count_by_repeating(const Executor& exec, const std::vector<Index>& batches);

template <class Real>
struct Roots {
  Real reciprocal;
  Real root;
  Real inverse_cube_root;
};

template <class Real>
std::vector<Roots<Real>> roots_of(const Executor& exec, const std::vector<Real>& numbers);

}  // namespace fieldscope::test

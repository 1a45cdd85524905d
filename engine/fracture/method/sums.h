#pragma once

#include <functional>

#include "engine/compute/launch.h"

namespace fieldscope::fracture {

inline double sum_of(const Executor& exec, const double* values, Index count) {
  return exec.reduce("fracture.sum", count, 0.0, ArrayTerm<double>{values}, std::plus{});
}

inline double sum_of(const Buffer<double>& values) {
  return sum_of(values.executor(), values.data(), static_cast<Index>(values.size()));
}

/// At least zero.
inline double largest_of(const Buffer<double>& values) {
  return values.executor().reduce("fracture.largest", static_cast<Index>(values.size()), 0.0,
                                  ArrayTerm<double>{values.data()}, Larger{});
}

}  // namespace fieldscope::fracture

#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace fieldscope::plasma {

/// Inverts a square matrix that is given by columns, into one by rows. Overwrites `matrix`.
std::vector<double> transposed_inverse(std::span<double> matrix, std::int64_t size);

}  // namespace fieldscope::plasma

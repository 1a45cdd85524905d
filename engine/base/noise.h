#pragma once

#include <cstdint>

#include "engine/base/geometry.h"

/// Repeatable noise, from which examples and benchmarks make their data.
namespace fieldscope {

/// From -1 to 1, for a pair of integers.
double lattice_noise(std::int64_t i, std::int64_t j);

/// Five octaves of smooth noise, of which the first has features of `size`. Each is `roughness` times the one before.
double relief(Point p, double size, double roughness = 0.48);

/// Rises from 0 at `from` to 1 at `to`, and is level at both.
double smooth_step(double from, double to, double x);

}  // namespace fieldscope

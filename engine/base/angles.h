#pragma once

#include <cmath>
#include <numbers>

namespace fieldscope {

constexpr double full_turn = 2 * std::numbers::pi;
constexpr double degree = full_turn / 360;

/// Radians as degrees from 0 to 360.
inline double degrees_in_turn(double angle) { return std::fmod(std::fmod(angle / degree, 360) + 360, 360); }

}  // namespace fieldscope

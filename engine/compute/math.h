#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numbers>

#include "engine/compute/portable.h"

/// Arithmetic for kernels. Nothing here branches, so CPU loops over it are vectorised.
namespace fieldscope {

/// Added to a denominator that may be zero. Its reciprocal times any physical quantity is finite.
template <std::floating_point Real>
inline constexpr Real tiny = sizeof(Real) == sizeof(float) ? 1e-25 : 1e-150;

template <class T>
FS_HOST_DEVICE T smaller(T a, T b) {
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<T, float>) return fminf(a, b);
#endif
  return a < b ? a : b;
}

template <class T>
FS_HOST_DEVICE T larger(T a, T b) {
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<T, float>) return fmaxf(a, b);
#endif
  return a > b ? a : b;
}

/// 1/x for x of at least `tiny`, to two units in the last place. CUDA's own division has a slow branch.
FS_HOST_DEVICE double reciprocal(double x) {
#ifdef __CUDA_ARCH__
  double y;
  asm("rcp.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
  const double error = fma(-x, y, 1.0);
  return fma(y, fma(error, error, error), y);
#else
  return 1 / x;
#endif
}

FS_HOST_DEVICE float reciprocal(float x) {
#ifdef __CUDA_ARCH__
  return __fdividef(1.0F, x);
#else
  return 1 / x;
#endif
}

/// The square root of x ≥ 0, to two units in the last place.
FS_HOST_DEVICE double root(double x) {
#ifdef __CUDA_ARCH__
  double y;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x + 1e-300));
  const double first = x * y;
  const double error = fma(-first, y, 1.0);
  return fma(first * error, fma(0.375, error, 0.5), first);
#else
  return std::sqrt(x);
#endif
}

FS_HOST_DEVICE float root(float x) {
#ifdef __CUDA_ARCH__
  float y;
  asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(y) : "f"(x));
  return y;
#else
  return std::sqrt(x);
#endif
}

/// A plain cast to double would first flush subnormal numbers, with an instruction of its own.
template <std::floating_point Real>
FS_HOST_DEVICE Real widened(float x) {
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<Real, double>) {
    double wide;
    asm("cvt.f64.f32 %0, %1;" : "=d"(wide) : "f"(x));
    return wide;
  }
#endif
  return x;
}

/// 1/√x for x of at least `tiny`, to two units in the last place.
FS_HOST_DEVICE double inverse_root(double x) {
#ifdef __CUDA_ARCH__
  double y;
  asm("rsqrt.approx.ftz.f64 %0, %1;" : "=d"(y) : "d"(x));
  const double error = fma(-x * y, y, 1.0);
  return fma(y * error, fma(0.375, error, 0.5), y);
#else
  return 1 / std::sqrt(x);
#endif
}

FS_HOST_DEVICE float inverse_root(float x) {
#ifdef __CUDA_ARCH__
  return rsqrtf(x);
#else
  return 1 / std::sqrt(x);
#endif
}

/// x^(-1/3) for x from 1e-30 to 1e30: a guess from the exponent's bits, then third-order steps.
template <std::floating_point Real>
FS_HOST_DEVICE Real inverse_cube_root(Real x) {
  const auto refine = []<class T>(T of, T y) {
    const T error = 1 - of * y * y * y;
    return y + y * error * (T(1.0 / 3) + T(2.0 / 9) * error);
  };
  const auto single = static_cast<float>(x);
  const auto guess = std::bit_cast<float>(0x54a232a3U - std::bit_cast<std::uint32_t>(single) / 3);
  const float close = refine(single, refine(single, guess));
  if constexpr (std::same_as<Real, float>) {
    return close;
  } else {
    return refine(x, static_cast<Real>(close));
  }
}

/// 2^x for x from -126 to 127, to 4e-6.
FS_HOST_DEVICE float power_of_two(float x) {
#ifdef __CUDA_ARCH__
  return exp2f(x);
#else
  const float whole = std::rint(x);
  const float t = (x - whole) * std::numbers::ln2_v<float>;
  const float series = 1 + t * (1 + t * (1.0F / 2 + t * (1.0F / 6 + t * (1.0F / 24 + t * (1.0F / 120)))));
  return series * std::bit_cast<float>((static_cast<int>(whole) + 127) << 23);
#endif
}

/// The `i`th of the numbers below `count`, in an order that meets none twice and keeps to no row or plane.
FS_HOST_DEVICE std::int64_t scattered(std::int64_t i, std::int64_t count) {
  constexpr std::int64_t prime = 2'654'435'761;
  return i * prime % count;
}

FS_HOST_DEVICE int count_bits(std::uint32_t bits) {
#ifdef __CUDA_ARCH__
  return __popc(bits);
#else
  return std::popcount(bits);
#endif
}

/// Calls `body(position)` for each bit that is set, from the lowest.
template <class Body>
FS_HOST_DEVICE void for_each_bit(std::uint32_t bits, const Body& body) {
  for (; bits != 0; bits &= bits - 1) {
#ifdef __CUDA_ARCH__
    body(__ffs(static_cast<int>(bits)) - 1);
#else
    body(std::countr_zero(bits));
#endif
  }
}

/// The angle of (x, y), from -pi to pi, to 4e-7. The series is Abramowitz and Stegun's 4.4.49.
FS_HOST_DEVICE float arc_tangent(float y, float x) {
  constexpr float pi = std::numbers::pi_v<float>;
  const float across = std::abs(x);
  const float up = std::abs(y);
  const float ratio = smaller(across, up) / larger(larger(across, up), std::numeric_limits<float>::min());
  const float s = ratio * ratio;
  const float tail =
      0.1065626393F + s * (-0.0752896400F + s * (0.0429096138F + s * (-0.0161657367F + s * 0.0028662257F)));
  const float octant = ratio + ratio * s * (-0.3333314528F + s * (0.1999355085F + s * (-0.1420889944F + s * tail)));
  const float quadrant = up > across ? pi / 2 - octant : octant;
  return std::copysign(x < 0 ? pi - quadrant : quadrant, y);
}

}  // namespace fieldscope

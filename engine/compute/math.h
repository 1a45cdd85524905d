#pragma once

#include <bit>
#include <cmath>
#include <concepts>
#include <cstdint>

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

}  // namespace fieldscope

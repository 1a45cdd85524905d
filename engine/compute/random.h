#pragma once

// Only .cu files include this.

#include <cmath>
#include <concepts>
#include <cstdint>
#include <numbers>

#include "engine/base/geometry.h"
#include "engine/base/space.h"
#include "engine/compute/atomics.h"
#include "engine/compute/math.h"

#define QUALIFIERS static __forceinline__ __host__ __device__
#include <curand_philox4x32_x.h>
#undef QUALIFIERS

namespace fieldscope {

/// Spreads each bit over all 32, at a tenth of Philox's cost. The constants are Wellons's lowbias32.
FS_HOST_DEVICE std::uint32_t mixed(std::uint32_t bits) {
  bits = (bits ^ bits >> 16) * 0x7feb352dU;
  bits = (bits ^ bits >> 15) * 0x846ca68bU;
  return bits ^ bits >> 16;
}

/// The numbers that Philox gives for a name of three words. Any two names give independent streams.
class RandomStream {
 public:
  FS_HOST_DEVICE RandomStream(Word key, Word first, Word second)
      : key_{low(key), high(key)}, counter_{low(first), high(first), low(second), high(second)} {}

  /// Above 0 and below 1, in steps of 2⁻³².
  FS_HOST_DEVICE double uniform() {
    if (left_-- == 0) {
      drawn_ = curand_Philox4x32_10(counter_, key_);
      key_.y += 0x9e3779b9U;
      left_ = 3;
    }
    const std::uint32_t bits = drawn_.x;
    drawn_ = {drawn_.y, drawn_.z, drawn_.w, 0};
    return (bits + 0.5) * 0x1p-32;
  }

 private:
  FS_HOST_DEVICE static std::uint32_t low(Word word) { return static_cast<std::uint32_t>(word); }
  FS_HOST_DEVICE static std::uint32_t high(Word word) { return static_cast<std::uint32_t>(word >> 32); }

  uint2 key_;
  uint4 counter_;
  uint4 drawn_{};
  int left_ = 0;
};

/// The coordinates of the point of Halton's sequence with a number, which fill a cube more evenly than chance does.
class HaltonPoint {
 public:
  FS_HOST_DEVICE explicit HaltonPoint(std::uint32_t number) : number_(number + 1) {}

  /// The next of up to eight coordinates.
  FS_HOST_DEVICE double uniform() {
    const std::uint32_t base = primes_ & 0xff;
    primes_ >>= 8;
    Word mirrored = 0;
    Word scale = 1;
    for (std::uint32_t rest = number_; rest > 0; rest /= base, scale *= base) mirrored = mirrored * base + rest % base;
    return static_cast<double>(mirrored) / static_cast<double>(scale);
  }

  /// The same as a standard normal number: Abramowitz and Stegun's 26.2.22, refined by Newton's method.
  FS_HOST_DEVICE double normal() {
    const double share = uniform();
    const double tail = smaller(share, 1 - share);
    const double t = std::sqrt(-2 * std::log(tail));
    double x = t - (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t));
    for (int i = 0; i < 3; ++i)
      x += (std::erfc(x / std::numbers::sqrt2) / 2 - tail) * std::exp(x * x / 2) *
           (std::numbers::sqrt2 / std::numbers::inv_sqrtpi);
    return share < 0.5 ? -x : x;
  }

 private:
  std::uint32_t number_;
  Word primes_ = 0x13'11'0d'0b'07'05'03'02;
};

/// A point on a circle, in a direction that `stream` draws.
template <std::floating_point Real>
FS_HOST_DEVICE Vector2<double> on_circle(Real radius, RandomStream& stream) {
  const auto angle = static_cast<Real>(2 * std::numbers::pi * (stream.uniform() - 0.5));
#ifdef __CUDA_ARCH__
  if constexpr (std::same_as<Real, float>) return {radius * __cosf(angle), radius * __sinf(angle)};
#endif
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// The length of a pair of standard normal numbers.
template <std::floating_point Real>
FS_HOST_DEVICE Real rayleigh(RandomStream& stream) {
  return std::sqrt(-2 * std::log(static_cast<Real>(stream.uniform())));
}

/// Three standard normal numbers, by Box and Muller.
template <std::floating_point Real>
FS_HOST_DEVICE Point3 normal_vector(RandomStream& stream) {
  const Point plane = on_circle(rayleigh<Real>(stream), stream);
  return {plane.x, plane.y, on_circle(rayleigh<Real>(stream), stream).x};
}

/// A unit vector.
FS_HOST_DEVICE Point3 any_direction(RandomStream& stream) {
  const double z = 2 * stream.uniform() - 1;
  const Point around = on_circle(1.0F, stream);
  const Point plane = around * root((1 - z * z) / dot(around, around));
  return {plane.x, plane.y, z};
}

}  // namespace fieldscope

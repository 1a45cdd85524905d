#pragma once

#include <complex>
#include <span>

#include "engine/compute/math.h"

namespace fieldscope {

/// Laid out like `std::complex<float>`, whose product branches on NaN.
struct alignas(8) Complex {
  float re;
  float im;

  /// e^(i angle) for an angle from -pi to pi, to 3e-7: Taylor's series for half the angle, squared.
  FS_HOST_DEVICE static Complex unit(float angle) {
    const float half = angle / 2;
    const float s = half * half;
    float cosine = 1;
    float sine = 1;
    unrolled<6>([&](int term) {
      const auto order = static_cast<float>(12 - 2 * term);
      cosine = 1 - cosine * s * (1 / (order * (order - 1)));
      sine = 1 - sine * s * (1 / (order * (order + 1)));
    });
    const Complex halfway{cosine, sine * half};
    return halfway * halfway;
  }

  FS_HOST_DEVICE Complex operator+(Complex other) const { return {re + other.re, im + other.im}; }
  FS_HOST_DEVICE Complex operator*(float factor) const { return {re * factor, im * factor}; }
  FS_HOST_DEVICE Complex operator*(Complex other) const {
    return {re * other.re - im * other.im, re * other.im + im * other.re};
  }
  FS_HOST_DEVICE Complex conjugate() const { return {re, -im}; }
  FS_HOST_DEVICE float power() const { return re * re + im * im; }
  FS_HOST_DEVICE float magnitude() const { return root(power()); }
  FS_HOST_DEVICE float angle() const { return arc_tangent(im, re); }
};

inline std::span<std::complex<float>> as_standard(std::span<Complex> values) {
  return {reinterpret_cast<std::complex<float>*>(values.data()), values.size()};
}

}  // namespace fieldscope

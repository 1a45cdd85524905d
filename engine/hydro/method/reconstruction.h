#pragma once

#include <array>

#include "engine/hydro/method/water.h"

namespace fieldscope::hydro {

/// Van Albada's limited slope (a²b + ab²) / (a² + b²), over the central slope (a + b) / 2, for a and b of one sign.
template <class Real>
FS_HOST_DEVICE Real van_albada(Real a, Real b) {
  return 2 * a * b * reciprocal(a * a + b * b + tiny<Real>);
}

/// The limited slope itself, which is zero where a and b differ in sign.
template <class Real>
FS_HOST_DEVICE Real limited_mean(Real a, Real b) {
  return a * b > 0 ? (a + b) / 2 * van_albada(a, b) : 0;
}

/// Least-squares gradients from the differences to a cell's neighbours, each weighted by its inverse distance squared,
/// and limited by Van Albada's function.
template <class Real, int Sides>
class Gradients {
 public:
  /// `offsets` lead from the cell's centroid to those of its neighbours.
  FS_HOST_DEVICE explicit Gradients(const std::array<Vector2<Real>, Sides>& offsets) {
    Real xx = 0;
    Real xy = 0;
    Real yy = 0;
    unrolled<Sides>([&](int k) {
      offsets_[k] = {offsets[k].x, offsets[k].y};  // GCC does not vectorise a copy of the whole array
      weights_[k] = offsets[k] * reciprocal(dot(offsets[k], offsets[k]) + tiny<Real>);
      xx += weights_[k].x * offsets[k].x;
      xy += weights_[k].x * offsets[k].y;
      yy += weights_[k].y * offsets[k].y;
    });
    const Real scale = reciprocal(xx * yy - xy * xy + tiny<Real>);
    unrolled<Sides>([&](int k) {
      const Vector2<Real> w = weights_[k] * scale;
      weights_[k] = {yy * w.x - xy * w.y, xx * w.y - xy * w.x};
    });
  }

  /// From functions of the side that give what another instance had.
  template <class Offsets, class Weights>
  FS_HOST_DEVICE static Gradients stored(const Offsets& offset, const Weights& weight) {
    Gradients gradients;
    unrolled<Sides>([&](int k) {
      gradients.offsets_[k] = offset(k);
      gradients.weights_[k] = weight(k);
    });
    return gradients;
  }
  FS_HOST_DEVICE Vector2<Real> weight(int k) const { return weights_[k]; }

  FS_HOST_DEVICE Vector2<Real> unlimited(const std::array<Real, Sides>& differences) const {
    Vector2<Real> gradient;
    unrolled<Sides>([&](int k) { gradient = gradient + weights_[k] * differences[k]; });
    return gradient;
  }

  /// The limiter compares the largest rise and fall that the neighbours show with those that the gradient predicts
  /// for them. They agree for linear data on any mesh, and on a line this is the usual one-dimensional limiter.
  FS_HOST_DEVICE Vector2<Real> operator()(const std::array<Real, Sides>& differences) const {
    const Vector2<Real> gradient = unlimited(differences);
    Real rise = 0;
    Real fall = 0;
    Real predicted_rise = 0;
    Real predicted_fall = 0;
    unrolled<Sides>([&](int k) {
      const Real predicted = dot(gradient, offsets_[k]);
      rise = larger(rise, differences[k]);
      fall = larger(fall, -differences[k]);
      predicted_rise = larger(predicted_rise, predicted);
      predicted_fall = larger(predicted_fall, -predicted);
    });
    const bool rise_is_tighter = rise * predicted_fall < fall * predicted_rise;
    const Real central = rise_is_tighter ? predicted_rise : predicted_fall;
    const Real one_sided = smaller(rise_is_tighter ? rise : fall, central);
    return gradient * van_albada(one_sided, 2 * central - one_sided);
  }

 private:
  Gradients() = default;

  std::array<Vector2<Real>, Sides> offsets_;
  std::array<Vector2<Real>, Sides> weights_;
};

}  // namespace fieldscope::hydro

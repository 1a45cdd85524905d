#pragma once

#include <array>

#include "engine/hydro/method/water.h"

namespace fieldscope::hydro {

/// Van Albada's limited slope (a²b + ab²) / (a² + b²), over the central slope (a + b) / 2, for a and b ≥ 0.
template <class Real>
FS_HOST_DEVICE Real van_albada(Real a, Real b) {
  return 2 * a * b * reciprocal(a * a + b * b + tiny<Real>);
}

/// Least-squares gradients from the differences to a cell's neighbours, limited by Van Albada's function.
template <class Real, int Sides>
class Gradients {
 public:
  /// `offsets` lead from the cell's centroid to those of its neighbours.
  FS_HOST_DEVICE explicit Gradients(const std::array<Vector2<Real>, Sides>& offsets) : offsets_(offsets) {
    unrolled<Sides>([&](int k) {
      xx_ += offsets[k].x * offsets[k].x;
      xy_ += offsets[k].x * offsets[k].y;
      yy_ += offsets[k].y * offsets[k].y;
    });
    const Real scale = reciprocal(xx_ * yy_ - xy_ * xy_ + tiny<Real>);
    xx_ *= scale;
    xy_ *= scale;
    yy_ *= scale;
  }

  /// The limiter compares the largest rise and fall that the neighbours show with those that the gradient predicts
  /// for them. They agree for linear data on any mesh, and on a line this is the usual one-dimensional limiter.
  FS_HOST_DEVICE Vector2<Real> operator()(const std::array<Real, Sides>& differences) const {
    Vector2<Real> moment;
    unrolled<Sides>([&](int k) { moment = moment + offsets_[k] * differences[k]; });
    const Vector2<Real> gradient{yy_ * moment.x - xy_ * moment.y, xx_ * moment.y - xy_ * moment.x};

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
  std::array<Vector2<Real>, Sides> offsets_;
  Real xx_ = 0;
  Real xy_ = 0;
  Real yy_ = 0;
};

}  // namespace fieldscope::hydro

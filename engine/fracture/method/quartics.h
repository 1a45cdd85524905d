#pragma once

#include <array>

#include "engine/base/space.h"
#include "engine/compute/math.h"

namespace fieldscope::fracture {

/// A number for each monomial of degree four in a direction. Those of the plane come first.
struct Quartics {
  static constexpr int size = 15;
  static constexpr double root_6 = 2.449489742783178;
  static constexpr double root_12 = 3.4641016151377544;

  std::array<double, size> terms{};

  /// Scaled to a sum of squares of one.
  FS_HOST_DEVICE static Quartics of(Point3 offset) {
    const Point3 scaled = offset * reciprocal(dot(offset, offset));
    const double xx = offset.x * scaled.x;
    const double yy = offset.y * scaled.y;
    const double zz = offset.z * scaled.z;
    const double xy = offset.x * scaled.y;
    const double yz = offset.y * scaled.z;
    const double xz = offset.x * scaled.z;
    return {{xx * xx, yy * yy, root_6 * xx * yy, 2 * xx * xy, 2 * yy * xy, zz * zz, root_6 * yy * zz, root_6 * xx * zz,
             2 * xx * xz, 2 * yy * yz, 2 * zz * xz, 2 * zz * yz, root_12 * xx * yz, root_12 * yy * xz,
             root_12 * zz * xy}};
  }

  /// Σ w of the monomials over a full horizon, where Σ w is the dimension.
  FS_HOST_DEVICE static Quartics isotropic(int dimension) {
    if (dimension == 2) return {{0.75, 0.75, root_6 / 4}};
    return {{0.6, 0.6, root_6 / 5, 0, 0, 0.6, root_6 / 5, root_6 / 5}};
  }

  FS_HOST_DEVICE void add(const Quartics& other, double factor) {
    unrolled<size>([&](int k) { terms[k] += factor * other.terms[k]; });
  }

  FS_HOST_DEVICE double dotted(const Quartics& other) const {
    double sum = 0;
    unrolled<size>([&](int k) { sum += terms[k] * other.terms[k]; });
    return sum;
  }
};

/// The lower half of a positive definite matrix over the monomials.
struct QuarticMatrix {
  static constexpr int size = Quartics::size;

  std::array<double, size*(size + 1) / 2> entries{};

  FS_HOST_DEVICE double& at(int row, int column) { return entries[row * (row + 1) / 2 + column]; }

  /// Adds w q qᵀ.
  FS_HOST_DEVICE void add(const Quartics& q, double w) {
    unrolled<size>([&](int row) {
      unrolled<size>([&](int column) {
        if (column <= row) at(row, column) += w * q.terms[row] * q.terms[column];
      });
    });
  }

  /// Cholesky's factor, with the reciprocals on its diagonal, once `shift` is added to the matrix's.
  FS_HOST_DEVICE QuarticMatrix factor(double shift) const {
    QuarticMatrix lower = *this;
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column <= row; ++column) {
        double rest = lower.at(row, column);
        for (int k = 0; k < column; ++k) rest -= lower.at(row, k) * lower.at(column, k);
        lower.at(row, column) = column < row ? rest * lower.at(column, column) : inverse_root(rest + shift);
      }
    }
    return lower;
  }

  /// For a `factor`.
  FS_HOST_DEVICE Quartics solve(Quartics right) {
    auto& x = right.terms;
    for (int row = 0; row < size; ++row) {
      for (int k = 0; k < row; ++k) x[row] -= at(row, k) * x[k];
      x[row] *= at(row, row);
    }
    for (int row = size - 1; row >= 0; --row) {
      for (int k = row + 1; k < size; ++k) x[row] -= at(k, row) * x[k];
      x[row] *= at(row, row);
    }
    return right;
  }
};

}  // namespace fieldscope::fracture

#pragma once

#include <array>

#include "engine/base/space.h"
#include "engine/compute/portable.h"

namespace fieldscope::fracture {

struct Gradient {
  std::array<Point3, 3> rows{};  ///< the derivatives of the displacement along x, y and z

  FS_HOST_DEVICE Point3 along(Point3 way) const { return rows[0] * way.x + rows[1] * way.y + rows[2] * way.z; }
};

/// Finds the gradient that fits a particle's bonds best.
struct GradientFit {
  Gradient shape;  ///< Σ ξ ξᵀ / ξ²
  Gradient moved;  ///< Σ ξ ηᵀ / ξ²

  template <class Bond>
  FS_HOST_DEVICE void add(const Bond& bond, Point3 eta, double weight) {
    unrolled<3>([&](int axis) {
      shape.rows[axis] = shape.rows[axis] + bond.offset * (weight * bond.gradient[axis]);
      moved.rows[axis] = moved.rows[axis] + eta * (weight * bond.gradient[axis]);
    });
  }

  /// Zero if the bonds do not span the space.
  FS_HOST_DEVICE Gradient gradient(int dimension) const {
    const std::array rows{shape.rows[0], shape.rows[1], dimension == 2 ? Point3{0, 0, 1} : shape.rows[2]};
    const double determinant = dot(rows[0], cross(rows[1], rows[2]));
    Gradient found;
    if (determinant < 1e-6) return found;
    unrolled<3>([&](int axis) {
      found.rows[axis] = moved.along(cross(rows[(axis + 1) % 3], rows[(axis + 2) % 3]) * (1 / determinant));
    });
    return found;
  }
};

}  // namespace fieldscope::fracture

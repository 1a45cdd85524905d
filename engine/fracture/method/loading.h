#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

#include "engine/base/series.h"
#include "engine/base/space.h"

namespace fieldscope::fracture {

enum class Drive { displacement, velocity, force, wheel };

/// Hertz's contact patch, which moves along x.
struct Patch {
  double from = 0;
  double to = 0;
  double z = 0;
  double half_length = 1;
  double half_width = INFINITY;
};

struct Load {
  struct Component {
    int first = 0;  ///< in `Loading::points`
    int count = 0;
  };
  Drive drive = Drive::force;
  bool steady = false;  ///< not scaled by `Instant::factor`
  std::array<Component, 3> components;
  Patch patch;
};

/// A load acts on a particle with its value times this weight, and not at all along an axis where that is zero.
struct Attachment {
  int load = 0;
  Point3 weight;
};

/// A rigid sphere, or a cylinder with flat ends, that moves without turning.
struct Tool {
  Point3 centre;
  Point3 velocity;
  double radius = 0;
  double half_length = 0;
  int axis = -1;              ///< none for a sphere
  double inertia = INFINITY;  ///< its mass times the spacing squared

  struct Gap {
    double distance;  ///< negative inside
    Point3 normal;
  };

  constexpr Gap gap_to(Point3 point) const {
    Point3 radial = point - centre;
    Point3 axial;
    if (axis >= 0) std::swap(radial[axis], axial[axis]);
    const double from_axis = std::sqrt(dot(radial, radial)) + 1e-300;
    const Gap side{from_axis - radius, radial * (1 / from_axis)};
    if (axis < 0) return side;
    const double along = std::abs(axial[axis]) + 1e-300;
    const Gap end{along - half_length, axial * (1 / along)};
    if (side.distance <= 0 || end.distance <= 0) return side.distance > end.distance ? side : end;
    const double to_rim = std::sqrt(side.distance * side.distance + end.distance * end.distance);
    return {to_rim, (side.normal * side.distance + end.normal * end.distance) * (1 / to_rim)};
  }
};

struct Loading {
  std::vector<Load> loads;
  Series points;
  std::vector<std::int32_t> particles;  ///< those that are loaded
  std::vector<std::int32_t> starts{0};  ///< of their attachments
  std::vector<Attachment> attachments;
  std::vector<Tool> tools;
};

/// The moment at which loads are taken.
struct Instant {
  double time = 0;
  double factor = 1;
  double travel = 0;  ///< of a wheel along its path, from 0 to 1; negative while it is lifted
};

}  // namespace fieldscope::fracture

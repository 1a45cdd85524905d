#pragma once

// Reading a field on a lattice, at points and along rays. Points are in node numbers, with fractions.

#include <cmath>

#include "engine/run/volume/rays.h"

namespace fieldscope::volume {

/// Beyond the outermost nodes, it has their values.
struct LatticeView {
  const float* values;
  Extent3 extent;
  Float3 first;
  Float3 per_length;  ///< nodes

  FS_HOST_DEVICE Ray in_nodes(const Ray& ray) const {
    return {times(ray.origin - first, per_length), times(ray.direction, per_length)};
  }
  FS_HOST_DEVICE Span crossing(const Ray& ray_in_nodes, float limit) const {
    constexpr Float3 half{0.5F, 0.5F, 0.5F};
    return ray_in_nodes.within(half * -1, extent.as<float>() - half, limit);
  }
  FS_HOST_DEVICE Float3 inside(Float3 point) const {
    const Float3 last = extent.as<float>() - Float3{1, 1, 1};
    return {clamped(point.x, 0, last.x), clamped(point.y, 0, last.y), clamped(point.z, 0, last.z)};
  }

  FS_HOST_DEVICE float nearest(Float3 point) const {
    return values[extent.index((inside(point) + Float3{0.5F, 0.5F, 0.5F}).as<int>())];
  }

  /// Trilinear. NaN if a node that counts has no value.
  FS_HOST_DEVICE float blended(Float3 point) const {
    const Index3 low = inside(point).as<int>();
    const Float3 share = inside(point) - low.as<float>();
    const Index3 step{share.x > 0 ? 1 : 0, share.y > 0 ? extent.x : 0, share.z > 0 ? extent.x * extent.y : 0};
    const auto mix = [](float a, float b, float of_b) { return a + (b - a) * of_b; };
    const auto line = [&](const float* at) { return mix(at[0], at[step.x], share.x); };
    const auto face = [&](const float* at) { return mix(line(at), line(at + step.y), share.y); };
    const float* corner = values + extent.index(low);
    return mix(face(corner), face(corner + step.z), share.z);
  }

  /// In the scene's space. It is continuous, unlike the slope of `blended`, and one-sided beside a gap.
  FS_HOST_DEVICE Float3 gradient(Float3 point) const {
    const float here = blended(point);
    Float3 rise;
    for (int axis = 0; axis < 3; ++axis) {
      Float3 step;
      step[axis] = 1;
      const float ahead = blended(point + step) - here;
      const float behind = here - blended(point - step);
      rise[axis] = (std::isnan(ahead) ? 0 : ahead) + (std::isnan(behind) ? 0 : behind);
    }
    return times(rise, per_length);
  }
};

/// The range of a field in each cube of cells, so that rays can pass over those that hold nothing for them.
struct Bricks {
  static constexpr int side = 4;

  const Range* ranges;
  Extent3 extent;

  /// Calls `visit(range, stretch)` for the bricks along `span`, from the front, until it returns false. This is
  /// Amanatides and Woo's traversal.
  template <class Visit>
  FS_HOST_DEVICE void walk(const Ray& ray, Span span, const Visit& visit) const {
    if (span.empty()) return;
    const Float3 entry = ray.at(span.from);
    Index3 brick;
    Float3 leaves;  // how far beyond the entry the ray leaves the brick, along each axis
    Float3 pace;
    unrolled<3>([&](int axis) {
      pace[axis] = ray.pace(axis);
      brick[axis] = static_cast<int>(clamped(entry[axis] / side, 0, static_cast<float>(extent[axis] - 1)));
      leaves[axis] = (static_cast<float>(side * (brick[axis] + (pace[axis] > 0 ? 1 : 0))) - entry[axis]) * pace[axis];
    });
    for (float from = span.from; from < span.to;) {
      // The outermost bricks reach to the end of the span.
      unrolled<3>([&](int axis) {
        if (brick[axis] == (pace[axis] > 0 ? extent[axis] - 1 : 0)) leaves[axis] = INFINITY;
      });
      const float next = smaller(leaves.x, smaller(leaves.y, leaves.z));
      const float to = smaller(span.from + next, span.to);
      if (!visit(ranges[extent.index(brick)], Span{from, to}) || !(next < INFINITY)) return;
      unrolled<3>([&](int axis) {
        if (leaves[axis] != next) return;
        brick[axis] += pace[axis] > 0 ? 1 : -1;
        leaves[axis] += side * std::abs(pace[axis]);
      });
      from = to;
    }
  }
};

}  // namespace fieldscope::volume

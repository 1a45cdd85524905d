#pragma once

// Lines of sight. Places are relative to the centre of the scene, so single precision will do.

#include <cmath>

#include "engine/compute/math.h"
#include "engine/run/clipping.h"
#include "engine/run/volume/drawing.h"

namespace fieldscope::volume {

using Float2 = Vector2<float>;
using Float3 = Vector3<float>;

FS_HOST_DEVICE Float3 times(Float3 a, Float3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
FS_HOST_DEVICE float norm(Float3 v) { return std::sqrt(dot(v, v)); }
FS_HOST_DEVICE Float3 unit(Float3 v) { return v * (1 / larger(norm(v), tiny<float>)); }
FS_HOST_DEVICE float clamped(float value, float low, float high) { return smaller(larger(value, low), high); }

/// 1/x, but finite for zero.
FS_HOST_DEVICE float inverse(float x) { return 1 / (std::abs(x) > tiny<float> ? x : tiny<float>); }

/// A stretch of a ray.
struct Span {
  float from;
  float to;

  FS_HOST_DEVICE bool empty() const { return !(from < to); }
  FS_HOST_DEVICE Span shared_with(Span other) const { return {larger(from, other.from), smaller(to, other.to)}; }
};

/// Its parameter is the depth, along the camera's axis.
struct Ray {
  Float3 origin;
  Float3 direction;

  FS_HOST_DEVICE Float3 at(float depth) const { return origin + direction * depth; }
  /// How much deeper it goes for each unit along an axis.
  FS_HOST_DEVICE float pace(int axis) const { return inverse(direction[axis]); }
  /// Where it lies between two planes across an axis.
  FS_HOST_DEVICE Span between(int axis, float low, float high) const {
    const float a = (low - origin[axis]) * pace(axis);
    const float b = (high - origin[axis]) * pace(axis);
    return {smaller(a, b), larger(a, b)};
  }
  /// Where it lies in a box, ahead of the eye and short of `limit`.
  FS_HOST_DEVICE Span within(Float3 low, Float3 high, float limit) const {
    Span span{0, limit};
    unrolled<3>([&](int axis) { span = span.shared_with(between(axis, low[axis], high[axis])); });
    return span;
  }
};

/// Relates places in the scene to samples of the image, which count from its lower left corner.
struct Lens {
  Float3 eye;
  Float3 forward;
  Float3 right;
  Float3 up;
  float distance;
  Float2 pitch;  ///< of the samples, at the focus
  int columns;
  int rows;
  bool perspective;
  Float3 kept_min;  ///< these two are the corners of what is not cut away
  Float3 kept_max;

  FS_HOST_DEVICE bool keeps(Float3 p) const { return lies_between(p, kept_min, kept_max); }
  FS_HOST_DEVICE Span kept_part(const Ray& sight) const { return sight.within(kept_min, kept_max, INFINITY); }
  FS_HOST_DEVICE Float2 middle() const { return {0.5F * static_cast<float>(columns), 0.5F * static_cast<float>(rows)}; }
  FS_HOST_DEVICE float depth_of(Float3 place) const { return dot(place - eye, forward); }
  FS_HOST_DEVICE float magnification(float depth) const { return perspective ? distance / depth : 1; }

  FS_HOST_DEVICE Ray ray_through(Float2 sample) const {
    const Float2 off = sample - middle();
    const Float3 aside = right * (off.x * pitch.x) + up * (off.y * pitch.y);
    return perspective ? Ray{eye, forward + aside * (1 / distance)} : Ray{eye + aside, forward};
  }
  FS_HOST_DEVICE Ray ray(int column, int row) const {
    return ray_through({static_cast<float>(column) + 0.5F, static_cast<float>(row) + 0.5F});
  }
  FS_HOST_DEVICE Ray ray(Index i) const { return ray(static_cast<int>(i) % columns, static_cast<int>(i) / columns); }

  /// For places ahead of the eye.
  FS_HOST_DEVICE Float2 project(Float3 place) const {
    const Float2 off{dot(place - eye, right) / pitch.x, dot(place - eye, up) / pitch.y};
    return middle() + off * magnification(depth_of(place));
  }
};

}  // namespace fieldscope::volume

#pragma once

// Particles on the device, and the solids that stand for them.

#include <cmath>

#include "engine/run/volume/field_survey.h"

namespace fieldscope::volume {

/// The particles of a layer, where they are drawn.
struct Cloud {
  Index count;
  float diameter;
  bool round;  ///< balls suit points on a curved surface, and cubes a lattice that fills a body
  VectorView positions;
  VectorView displacements;  ///< not read if the deformation is zero
  float deformation;
  Float3 origin;

  FS_HOST_DEVICE Float3 operator[](Index i) const {
    const Float3 place = positions[i] - origin;
    return deformation == 0 ? place : place + displacements[i] * deformation;
  }
};

/// Where a ray enters a `Grain`.
struct Entry {
  float depth = NAN;
  Float3 offset;  ///< from the grain's centre, in its radii
};

/// One particle as a camera sees it: a ball, or a cube along the axes. Grains overlap, so that a lattice stays closed
/// however it is turned, which takes a radius of 1/√2 diameters.
struct Grain {
  FS_HOST_DEVICE Grain(const Lens& lens, const Cloud& cloud, Index i)
      : centre(cloud[i]), depth(lens.depth_of(centre)), round(cloud.round) {
    const float sample = larger(lens.pitch.x, lens.pitch.y) / lens.magnification(depth);
    radius = larger((round ? 0.85F : 0.725F) * cloud.diameter, 0.6F * sample);  // or a lone one could slip through
  }

  /// How far it extends along a unit vector, at most.
  FS_HOST_DEVICE float reach(Float3 along) const {
    return radius * (round ? 1 : std::abs(along.x) + std::abs(along.y) + std::abs(along.z));
  }

  FS_HOST_DEVICE Entry entry(const Ray& sight) const {
    // From close by, or rounding swamps the radius.
    const float start = depth - 2 * radius;
    const Ray ray{(sight.at(start) - centre) * reciprocal(radius), sight.direction};
    const float way = round ? way_into_ball(ray) : way_into_cube(ray);
    return {start + way * radius, ray.at(way)};
  }

  FS_HOST_DEVICE Float3 normal_at(Float3 offset) const {
    if (round) return offset;
    const Float3 size{std::abs(offset.x), std::abs(offset.y), std::abs(offset.z)};
    if (size.z >= size.x && size.z >= size.y) return {0, 0, std::copysign(1.0F, offset.z)};
    return size.x >= size.y ? Float3{std::copysign(1.0F, offset.x), 0, 0} : Float3{0, std::copysign(1.0F, offset.y), 0};
  }

  Float3 centre;
  float depth;
  float radius = 0;
  bool round;

 private:
  // These are of unit radius, and give NaN for a miss.

  FS_HOST_DEVICE static float way_into_cube(const Ray& ray) {
    const Span span = ray.within({-1, -1, -1}, {1, 1, 1}, INFINITY);
    return span.empty() ? NAN : span.from;
  }

  FS_HOST_DEVICE static float way_into_ball(const Ray& ray) {
    const float a = dot(ray.direction, ray.direction);
    const float b = dot(ray.origin, ray.direction);
    const float spread = b * b - a * (dot(ray.origin, ray.origin) - 1);
    return spread < 0 ? NAN : -(b + root(spread)) / a;
  }
};

}  // namespace fieldscope::volume

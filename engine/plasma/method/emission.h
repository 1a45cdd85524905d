#pragma once

// Where, and how fast, new particles start.

#include "engine/compute/random.h"
#include "engine/plasma/method/model.h"

namespace fieldscope::plasma {

/// How far off its wall a particle starts, in cells, so that rounding cannot put it inside.
inline constexpr double clearance_of_a_start = 1e-7;

/// Of the Maxwellian flux through a surface.
FS_HOST_DEVICE Point3 flux_velocity(Point normal, double thermal_speed, double beam_speed, RandomStream& random) {
  const double outward = beam_speed + thermal_speed * rayleigh<double>(random);
  const Point sideways = on_circle(thermal_speed * rayleigh<double>(random), random);
  const Point plane = normal * outward + turned_right(normal) * sideways.x;
  return {plane.x, plane.y, sideways.y};
}

struct Birthplace {
  Point place;  ///< in cells
  Point normal;
};

struct Emitters {
  Domain domain;
  const double* shares;
  const Segment* segments;

  /// The place that has the share `rank` of the emitter before it. `height` is the way up a cell.
  FS_HOST_DEVICE Birthplace place_in(const Emitter& emitter, double rank, double height) const {
    const double* sums = shares + emitter.shares.first;
    int low = 0;
    for (int high = emitter.shares.count - 1; low < high;) {
      const int middle = (low + high) / 2;
      if (sums[middle] > rank) {
        high = middle;
      } else {
        low = middle + 1;
      }
    }
    const double before = low == 0 ? 0 : sums[low - 1];
    const double way = (rank - before) / (sums[low] - before);
    if (emitter.segments.count == 0) {
      const Index2 cell = domain.cell_at(low);
      return {domain.confined({cell.x + way, cell.y + height})};
    }
    const Segment segment = segments[emitter.segments.first + low];
    const Point place = domain.in_cells(segment.from + (segment.to - segment.from) * way);
    return {domain.confined(place + segment.normal() * clearance_of_a_start), segment.normal()};
  }
};

}  // namespace fieldscope::plasma

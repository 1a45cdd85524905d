#pragma once

#include <cmath>

#include "engine/compute/executor.h"
#include "engine/plasma/constants.h"
#include "engine/plasma/method/weighting.h"

namespace fieldscope::plasma {

struct Particle {
  Point place;      ///< in cells
  Point3 velocity;  ///< m/s, half a step earlier
};

/// The five coordinates of a species' particles, each in an array. The x of an empty slot is NaN.
struct Slots {
  double* values = nullptr;
  std::uint32_t capacity = 0;

  FS_HOST_DEVICE double& at(int coordinate, Index slot) const {
    return in_buffer(values)[Index{coordinate} * capacity + slot];
  }
  FS_HOST_DEVICE bool is_empty(Index slot) const { return std::isnan(at(0, slot)); }
  FS_HOST_DEVICE void empty(Index slot) const { at(0, slot) = NAN; }

  /// Without `with_z`, the velocity along z is neither read nor written.
  FS_HOST_DEVICE Particle load(Index slot, bool with_z = true) const {
    return {{at(0, slot), at(1, slot)}, {at(2, slot), at(3, slot), with_z ? at(4, slot) : 0}};
  }
  FS_HOST_DEVICE void store(Index slot, const Particle& particle, bool with_z = true) const {
    at(0, slot) = particle.place.x;
    at(1, slot) = particle.place.y;
    at(2, slot) = particle.velocity.x;
    at(3, slot) = particle.velocity.y;
    if (with_z) at(4, slot) = particle.velocity.z;
  }
};

/// What does not change about a species.
struct Kind {
  int charge = 0;  ///< in elementary charges
  double mass = 0;
  bool is_electron = false;
  bool magnetised = false;  ///< and there is a magnetic field
  bool turns_z = false;     ///< the fields change its velocity along z
  int subcycle = 1;
  double step = 0;             ///< its own
  double specific_charge = 0;  ///< q/m
  Point stride;                ///< cells in a step, for each m/s
  int first_channel = 0;       ///< of collisions, one for each gas that it collides with
  int channels = 0;
  double first_ceiling = 0;   ///< see `Species::ceiling`
  double classic_chance = 0;  ///< of a collision, over ν Δt; zero if it is 1 - exp(-ν Δt)

  /// In eV.
  FS_HOST_DEVICE double energy(Point3 velocity) const {
    return mass * (0.5 / elementary_charge) * dot(velocity, velocity);
  }
  /// Along each axis, at a temperature in eV.
  FS_HOST_DEVICE double thermal_speed(double temperature) const {
    return std::sqrt(temperature * elementary_charge / mass);
  }
};

/// A species on the device.
struct Species {
  Kind kind;
  Slots slots;
  Planar* field = nullptr;        ///< the electric field of its next push
  Word* counts = nullptr;         ///< its particles on the nodes
  std::uint32_t used = 0;         ///< slots, empty ones included
  std::uint32_t used_before = 0;  ///< at the start of the step
  int age = 0;                    ///< steps since its last push
  Word waste = 0;                 ///< slots that were pushed empty or outside their window, since the last sort

  /// The null-collision method picks each particle with this probability in a step. No particle's ν Δt may exceed it.
  double ceiling = 0;
  std::uint32_t likeliest = 0;  ///< the largest ν Δt so far, as the bits of a float
  Word key = 0;                 ///< of this step's random numbers

  int next_age = 0;  ///< for the kernel that runs while `age` changes

  FS_HOST_DEVICE bool is_due() const { return age == kind.subcycle - 1; }
};

/// A particle that needs more than the push does for it.
struct Incident {
  std::uint32_t slot;
  std::uint16_t species;
  bool near_wall;  ///< and so not yet deposited
  bool may_collide;
};

/// Boris's step over `duration`: half the electric kick, the rotation about B, and the other half.
FS_HOST_DEVICE Point3 accelerated(const Kind& kind, Point3 velocity, Point3 electric, Point3 magnetic,
                                  double duration) {
  const double half = 0.5 * kind.specific_charge * duration;
  const Point3 kick = electric * half;
  const Point3 t = magnetic * (kind.magnetised ? half : 0);
  const Point3 turning = velocity + kick;
  return turning + cross(turning + cross(turning, t), t * (2 * reciprocal(1 + dot(t, t)))) + kick;
}

/// The fields that the potential does not give.
struct StaticFields {
  Point3 electric;
  Point3 magnetic;                               ///< if it is uniform
  const Vector3<float>* magnetic_map = nullptr;  ///< otherwise, on the nodes

  FS_HOST_DEVICE Point3 with(Point own) const { return {own.x + electric.x, own.y + electric.y, electric.z}; }
};

/// The fields at a place, read from the whole grid.
struct LocalFields {
  Point3 electric;
  Point3 magnetic;

  FS_HOST_DEVICE static LocalFields at(Spot spot, const Domain& domain, const Planar* field,
                                       const StaticFields& fixed) {
    const Corners corners = domain.corners(spot.cell);
    return {fixed.with(gather(in_buffer(field), corners, spot.way)),
            fixed.magnetic_map == nullptr ? fixed.magnetic : gather(fixed.magnetic_map, corners, spot.way)};
  }

  /// The velocity after `steps` of the species' own, which may be a fraction or negative.
  FS_HOST_DEVICE Point3 after(double steps, const Kind& kind, Point3 velocity) const {
    return accelerated(kind, velocity, electric, magnetic, steps * kind.step);
  }
};

}  // namespace fieldscope::plasma

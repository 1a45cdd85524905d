#pragma once

#include "engine/compute/atomics.h"
#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

/// What changes from step to step, in device memory so that a recorded step can be replayed.
struct Clock {
  std::int64_t step = 0;
  std::int32_t strained = 0;  ///< the particles that have an overstretched bond in this step
  std::int32_t exposed = 0;   ///< those that can touch others
  Word pushed = 0;            ///< those that do in this step
  /// From this step on, particles that began more than a horizon apart may touch.
  std::int64_t stirred_from = std::numeric_limits<std::int64_t>::max();
};

/// The particles' motion in leapfrog form. Velocities are displacements a step, and half a step behind.
template <class Real>
struct Motion {
  Clock* clock;
  Vectors<Real> even;  ///< the displacements of even steps
  Vectors<Real> odd;
  Vectors<Real> velocity;
  const Real* mobility;  ///< Δt² / inertia

  FS_HOST_DEVICE Vectors<Real> now() const { return chosen(clock->step % 2 == 0, even, odd); }
  FS_HOST_DEVICE Vectors<Real> next() const { return chosen(clock->step % 2 == 0, odd, even); }
  /// Velocity Verlet begins with half a kick.
  FS_HOST_DEVICE Real kick() const { return clock->step == 0 ? Real{0.5} : Real{1}; }

  /// By value, or CUDA no longer knows that the pointers lead to global memory.
  FS_HOST_DEVICE static Vectors<Real> chosen(bool first, Vectors<Real> a, Vectors<Real> b) {
    return {first ? a.data : b.data, first ? a.z : b.z, a.count};
  }
};

/// The particles that are on a surface or have lost a bond, in no particular order. Debris reaches no others.
struct Exposure {
  enum Flag : std::uint8_t {
    exposed = 1,
    lacks_bonds = 2,  ///< to some particle that began within its horizon
    outermost = 4,    ///< on a surface or a crack
  };
  std::uint8_t* flags;
  std::int32_t* particles;

  FS_HOST_DEVICE void note_lost_bond(const BodyView& body, int i, Clock& clock) const {
    flags[i] |= lacks_bonds | (body.is_on_crack(i) ? outermost : 0);
    if ((flags[i] & exposed) == 0) add(i, clock);
  }

  FS_HOST_DEVICE void add(int i, Clock& clock) const {
    flags[i] |= exposed;
    particles[atomic_add(clock.exposed, 1)] = i;
  }
};

}  // namespace fieldscope::fracture

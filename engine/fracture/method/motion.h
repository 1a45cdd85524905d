#pragma once

#include "engine/compute/atomics.h"
#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

/// What changes from step to step, in device memory so that a recorded step can be replayed.
struct Clock {
  std::int64_t step = 0;
  std::int32_t strained = 0;  ///< the particles that have an overstretched bond in this step
  std::int32_t exposed = 0;   ///< those that can touch others
};

/// The particles' motion in leapfrog form. Velocities are displacements a step, and half a step behind.
template <class Real>
struct Motion {
  Clock* clock;
  Vectors<Real> displacements;  ///< of even steps, followed by those of odd ones
  Vectors<Real> velocity;
  const Real* mobility;  ///< Δt² / inertia

  FS_HOST_DEVICE Vectors<Real> now() const { return displacements.later(clock->step & 1); }
  FS_HOST_DEVICE Vectors<Real> next() const { return displacements.later(~clock->step & 1); }
  /// Velocity Verlet begins with half a kick.
  FS_HOST_DEVICE Real kick() const { return clock->step == 0 ? Real{0.5} : Real{1}; }
};

/// The particles on a surface or a crack, in no particular order.
struct Exposure {
  std::uint8_t* flags;
  std::int32_t* particles;

  FS_HOST_DEVICE void add(int i, Clock& clock) const {
    flags[i] = 1;
    particles[atomic_add(clock.exposed, 1)] = i;
  }
};

}  // namespace fieldscope::fracture

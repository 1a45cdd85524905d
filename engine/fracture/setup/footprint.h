#pragma once

#include "engine/compute/device.h"
#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// What the memory of a run depends on, besides its settings.
struct Census {
  double particles = 0;
  double bonds_each = 0;
  double listed = 0;  ///< the share of the bonds that are stored one by one
};

Census census_of(const Particles& particles, double horizon);
/// A lower bound, for solids that are yet to be filled.
Census least_census(double particles, const BodySettings& body);

std::size_t device_bytes(const Census& census, const Settings& settings);
/// Throws an InputError unless both the device and the host have room for a run.
void require_room_to_run(Device device, const Census& census, const Settings& settings);

}  // namespace fieldscope::fracture

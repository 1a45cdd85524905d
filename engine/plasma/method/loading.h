#pragma once

// The kernels that make the first particles.

#include "engine/plasma/method/emission.h"
#include "engine/plasma/method/walls.h"

namespace fieldscope::plasma {

/// For each slot. Species of equal density start in the same places, and so without charge.
struct LoadParticle {
  Emitters emitters;
  WallGeometry walls;
  Emitter load;
  Species species;
  bool quiet;
  int seed;

  FS_HOST_DEVICE void operator()(Index slot) const {
    // Neighbours in memory that shared a cell would wait for each other in every deposit.
    const Index number = scattered(slot, species.used);
    RandomStream for_place(seed, 0, number);
    RandomStream for_velocity(seed, 1 + load.species[0], number);
    HaltonPoint even(static_cast<std::uint32_t>(number));
    const Point3 spread =
        quiet ? Point3{even.normal(), even.normal(), even.normal()} : normal_vector<double>(for_velocity);
    const double rank = (static_cast<double>(number) + (quiet ? 0.5 : for_place.uniform())) / species.used;
    const Point place = emitters.place_in(load, rank, quiet ? even.uniform() : for_place.uniform()).place;

    species.slots.store(slot, {place, load.drift + spread * species.kind.thermal_speed(load.temperatures[0])});
    if (walls.solid_at(walls.domain.in_metres(place)) != none) species.slots.empty(slot);
  }
};

struct DepositParticle {
  Domain domain;
  Species species;

  FS_HOST_DEVICE void operator()(Index slot) const { deposit(species.counts, domain, species.slots.load(slot).place); }
};

/// Takes a velocity back by half a step, where the leapfrog wants it.
struct StaggerParticle {
  Domain domain;
  Species species;
  const Planar* field;
  StaticFields fixed;

  FS_HOST_DEVICE void operator()(Index slot) const {
    Particle particle = species.slots.load(slot);
    particle.velocity =
        LocalFields::at(Spot::of(particle.place), domain, field, fixed).after(-0.5, species.kind, particle.velocity);
    species.slots.store(slot, particle);
  }
};

}  // namespace fieldscope::plasma

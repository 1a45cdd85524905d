#pragma once

// Collisions with the gas, by the null-collision method.

#include "engine/compute/random.h"
#include "engine/plasma/method/model.h"

namespace fieldscope::plasma {

/// A particle that meets a molecule.
struct Encounter {
  int process = none;
  int channel = 0;
  Point3 molecule;       ///< its velocity
  double gas_share = 0;  ///< M / (m + M)
  double energy = 0;     ///< in the centre of mass, eV
  double exposure = 0;   ///< ν Δt: the collisions to be expected in a step, with any gas
};

struct CollisionTables {
  const Channel* channels;
  const Process* processes;
  const float* cross_sections;

  /// Draws a molecule of each gas, and collides with one of them if `lot` is below its chance. Each process has its
  /// share N σ g of the rate ν.
  FS_HOST_DEVICE Encounter meet(const Kind& kind, Point3 velocity, double lot, RandomStream& random) const {
    Encounter found;
    for (int number = kind.first_channel; number < kind.first_channel + kind.channels; ++number) {
      const Channel channel = channels[number];
      const Point3 molecule = normal_vector<float>(random) * channel.thermal_speed;
      const Point3 relative = velocity - molecule;
      const double gas_share = channel.mass * reciprocal(channel.mass + kind.mass);
      const double energy = gas_share * kind.energy(relative);
      const double total = sum_up_to(channel, energy, channel.processes.count - 1);
      const double exposure =
          channel.density * total * CollisionModel::area * root(dot(relative, relative)) * kind.step;
      found.exposure += exposure;
      if (random.uniform() * found.exposure < exposure)
        found = {none, number, molecule, gas_share, energy, found.exposure};
    }
    const double chance = kind.classic_chance > 0 ? kind.classic_chance * found.exposure
                                                  : -std::expm1(-static_cast<float>(found.exposure));
    if (lot >= chance) return found;

    const Channel channel = channels[found.channel];
    const double share = random.uniform() * sum_up_to(channel, found.energy, channel.processes.count - 1);
    int k = 0;
    while (k < channel.processes.count - 1 && sum_up_to(channel, found.energy, k) <= share) ++k;
    if (found.energy > processes[channel.processes.first + k].threshold) found.process = channel.processes.first + k;
    return found;
  }

  /// Of the cross sections of a channel's processes, from the first to the `k`th.
  FS_HOST_DEVICE double sum_up_to(const Channel& channel, double energy, int k) const {
    const double row = EnergyRows::row_of(energy);
    const float* sum = cross_sections + channel.table + static_cast<int>(row) * channel.processes.count + k;
    return sum[0] + (row - static_cast<int>(row)) * (sum[channel.processes.count] - sum[0]);
  }
};

struct Scattered {
  Point3 velocity;
  Point3 ejected;  ///< of the electron that an ionisation frees
};

/// A unit vector at right angles to `axis`, at random.
FS_HOST_DEVICE Point3 any_direction_across(Point3 axis, RandomStream& random) {
  const Point3 across = cross(axis, any_direction(random));
  return across * inverse_root(dot(across, across) + tiny<double>);
}

/// Scatters in the centre of mass, which conserves energy and momentum with the molecule's recoil.
FS_HOST_DEVICE Scattered scatter(const Process& process, const Encounter& encounter, Point3 velocity,
                                 RandomStream& random) {
  const Point3 relative = (velocity - encounter.molecule) * encounter.gas_share;
  const Point3 centre = velocity - relative;
  if (process.outcome == Outcome::backward) return {centre - relative};

  const double left = encounter.energy - process.threshold;
  const double speed = root(dot(relative, relative) * left * reciprocal(encounter.energy));
  if (process.outcome != Outcome::ionisation) return {centre + any_direction(random) * speed};
  if (process.opal_width == 0) {
    const double each = speed * std::numbers::sqrt2 / 2;
    return {centre + any_direction(random) * each, centre + any_direction(random) * each};
  }
  // Opal's law gives the ejected share of the energy. The two part at right angles, as in a collision of equal masses.
  const auto width = static_cast<float>(process.opal_width / left);
  const double share = width * std::tan(static_cast<float>(random.uniform()) * std::atan(0.5F / width));
  const Point3 ahead = relative * inverse_root(dot(relative, relative));
  const Point3 ejected = (ahead * share + any_direction_across(ahead, random) * root(share * (1 - share))) * speed;
  return {centre + ahead * speed - ejected, centre + ejected};
}

}  // namespace fieldscope::plasma

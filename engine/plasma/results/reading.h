#pragma once

#include "engine/plasma/method/plasma.h"
#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

/// The totals of one moment.
struct Reading {
  /// `blocks` is a survey of this moment.
  static Reading of(const Plasma& plasma, const Survey& blocks);

  void save(Archive& checkpoint, const std::string& name) const;
  static Reading restore(const Archive& checkpoint, const std::string& name, const Model& model);

  std::int64_t step = 0;
  double field_energy = 0;  ///< J/m
  std::vector<Moments> species;
  std::vector<Flow> flows;
  std::vector<ElectrodeState> electrodes;
};

/// What has happened between two readings, as rates for the domain's depth. They are NaN if no time has passed.
class Interval {
 public:
  Interval(const Setup& setup, const Reading& from, const Reading& to);

  double seconds() const { return seconds_; }
  Flow absorbed(int wall, int species) const { return flow(ledger_.absorbed(wall, species)); }
  Flow emitted(int wall, int species) const { return flow(ledger_.emitted(wall, species)); }
  Flow injected(int species) const { return flow(ledger_.injected(species)); }
  Flow formed(int species) const { return flow(ledger_.formed(species)); }
  Flow carried() const { return flow(ledger_.carried()); }
  Flow collided(int process) const;

  /// Real particles a second.
  double rate(Flow flow) const { return flow.particles() * setup_.weight() / seconds_; }
  /// In W, for an energy in eV that the simulated particles gain or carry.
  double power(double energy) const { return energy * elementary_charge * setup_.weight() / seconds_; }
  /// The net current that a species brings to a wall, in A.
  double current(int wall, int species) const;
  /// Through an electrode's wire, towards the plasma.
  double wire_current(int electrode) const {
    return per_second(to_.electrodes[electrode].supplied - from_.electrodes[electrode].supplied);
  }
  double wire_power(int electrode) const {
    return per_second(to_.electrodes[electrode].work - from_.electrodes[electrode].work);
  }
  double kinetic_gain(int species) const {
    return power(kinetic_energy(to_.species[species]) - kinetic_energy(from_.species[species]));
  }
  double field_gain() const { return per_second(to_.field_energy - from_.field_energy); }

  /// In eV.
  static double kinetic_energy(const Moments& moments) {
    return moments.energy.x + moments.energy.y + moments.energy.z;
  }

 private:
  Flow flow(int account) const { return to_.flows[account] - from_.flows[account]; }
  double per_second(double for_a_metre) const { return for_a_metre * setup_.settings.domain.depth / seconds_; }

  const Setup& setup_;
  const Reading& from_;
  const Reading& to_;
  Ledger ledger_;
  double seconds_;
};

/// Whether particles can end on a wall.
bool takes_particles(const WallSettings& wall);

}  // namespace fieldscope::plasma

#pragma once

#include <span>

#include "engine/plasma/method/collisions.h"
#include "engine/plasma/method/emission.h"
#include "engine/plasma/method/push.h"
#include "engine/plasma/method/walls.h"

namespace fieldscope::plasma {

/// Where the incidents are counted.
struct Accounts {
  Ledger ledger;
  EnergyBins energy_bins;
  Flow* flows;
  Word* surface_counts;  ///< the elementary charges on dielectrics, by node
  Word* ionisations;     ///< by node
  Word* impacts;         ///< `impact_bins` for each wall and species, or null before the averages begin
};

/// The slots that a species may need by the end of the step.
FS_HOST_DEVICE std::int64_t slots_needed(const Species& species, const Clock& clock, int most_births) {
  return species.used_before + std::int64_t{clock.events} * most_births + 2 * std::int64_t{clock.births};
}

/// Settles the incidents that the push has queued, and makes the sources' particles. Each team takes an equal share.
struct SettleIncidents {
  static constexpr int threads = 96;
  static constexpr int teams_per_multiprocessor = 4;
  struct Scratch {};

  int teams;
  int most_births;
  Domain domain;
  StaticFields fixed;
  const Planar* field;
  const double* potentials;
  WallGeometry walls;
  const Surface* surfaces;
  const SeriesPoint* tables;
  CollisionTables gases;
  Emitters emitters;
  const Emitter* sources;
  const SourceState* source_states;
  Accounts accounts;
  Species* species;
  Clock* clock;
  const Incident* queue;

  FS_HOST_DEVICE void operator()(Index team, Scratch& /*scratch*/) const {
    const Clock now = *clock;
    for (int kind = 0; kind < accounts.ledger.species; ++kind) {
      if (slots_needed(species[kind], now, most_births) <= species[kind].slots.capacity) continue;
      clock->stalled = true;
      return;
    }
    Team::for_each(team == 0 ? accounts.ledger.species : 0,
                   [&](int kind) { species[kind].next_age = species[kind].is_due() ? 0 : species[kind].age + 1; });
    const Index tasks = Index{now.events} + now.births;
    const Index first = tasks * team / teams;
    Team::for_each_in_turn(static_cast<int>(tasks * (team + 1) / teams - first), [&](int i) {
      if (first + i < now.events) {
        settle(queue[first + i], static_cast<int>((team + i * (Warp::lanes > 1)) % Ledger::copies));
      } else {
        emit(static_cast<std::uint32_t>(first + i - now.events));
      }
    });
  }

 private:
  static constexpr int most_bounces = 8;

  FS_HOST_DEVICE void settle(Incident incident, int copy) const {
    Species& own = species[incident.species];
    Particle particle = own.slots.load(incident.slot);
    if (!std::isfinite(particle.place.x + particle.place.y)) clock->broken = true;
    // Drawn from the particle's own bits, so that the order of storage does not matter.
    RandomStream random(own.key ^ std::bit_cast<Word>(particle.velocity.x), std::bit_cast<Word>(particle.place.x),
                        std::bit_cast<Word>(particle.place.y));
    bool lives = true;
    if (incident.near_wall) {
      lives = passes_walls(incident.species, particle, random);
      if (lives) deposit(own.counts, domain, particle.place);
    }
    if (lives && incident.may_collide) lives = survives_gas(own, particle, random, copy);
    if (lives) {
      own.slots.store(incident.slot, particle);
    } else {
      own.slots.empty(incident.slot);
    }
  }

  /// Follows the last step's path again, with its reflections.
  FS_HOST_DEVICE bool passes_walls(int number, Particle& particle, RandomStream& random) const {
    const Kind& kind = species[number].kind;
    Point3& velocity = particle.velocity;
    Point end = particle.place;
    double left = 1;  // of the step
    for (int bounce = 0; bounce < most_bounces; ++bounce) {
      const Point path = Point{velocity.x, velocity.y} * (left * kind.step);
      Hit hit = walls.first_hit(domain.in_metres(end) - path, path);
      if (hit.wall == none) {
        particle.place = domain.confined(end);
        hit = {walls.solid_at(domain.in_metres(particle.place)), 1,
               path * -inverse_root(dot(path, path) + tiny<double>)};
        if (hit.wall == none) return true;
      }
      const Point on_wall = end - domain.in_cells(path * (1 - hit.way)) + hit.normal * clearance_of_a_start;
      particle.place = domain.confined(on_wall);
      left *= 1 - hit.way;
      if (random.uniform() >= surfaces[hit.wall].reflection[kind.is_electron]) {
        const Point3 impact = LocalFields::at(Spot::of(particle.place), domain, species[number].field, fixed)
                                  .after(0.5 - left, kind, velocity);
        absorb(number, {particle.place, impact}, hit, random);
        return false;
      }
      const Point3 normal{hit.normal.x, hit.normal.y, 0};
      velocity = velocity - normal * (2 * dot(velocity, normal));
      end = particle.place + domain.in_cells(Point{velocity.x, velocity.y} * (left * kind.step));
    }
    return true;
  }

  FS_HOST_DEVICE void absorb(int number, const Particle& particle, const Hit& hit, RandomStream& random) const {
    const Kind& kind = species[number].kind;
    const Surface& surface = surfaces[hit.wall];
    const Point3 velocity = particle.velocity;
    const double energy = kind.energy(velocity);
    const int account = accounts.ledger.absorbed(hit.wall, number);
    accounts.flows[account].add(energy);
    if (surface.keeps_charge) deposit(accounts.surface_counts, domain, particle.place, kind.charge);
    if (surface.is_open) carry(-kind.charge, particle.place);
    if (accounts.impacts != nullptr) {
      const double inward = std::abs(dot(Point{velocity.x, velocity.y}, hit.normal));
      const float angle = arc_tangent(static_cast<float>(root(larger(dot(velocity, velocity) - inward * inward, 0.0))),
                                      static_cast<float>(inward));
      const int angle_bin = smaller(static_cast<int>(angle * (2 * angle_bins / std::numbers::pi)), angle_bins - 1);
      atomic_add(
          accounts.impacts[Index{account} * impact_bins + accounts.energy_bins.of(energy) * angle_bins + angle_bin], 1);
    }

    const Stretch yield = surface.yields[kind.is_electron];
    if (yield.count == 0 || (!kind.is_electron && kind.charge < 0)) return;
    const auto freed =
        static_cast<int>(value_at(std::span(tables + yield.first, yield.count), energy) + random.uniform());
    for (int i = 0; i < freed; ++i) {
      const Kind& electron = species[surface.secondaries].kind;
      Point3 start = flux_velocity(hit.normal, electron.thermal_speed(surface.secondary_temperature), 0, random);
      // An electron has only its own energy to give. An ion has that of its recombination too.
      if (kind.is_electron) start = start * root(smaller(energy / (freed * electron.energy(start)), 1.0));
      leave_wall(surface.secondaries, {particle.place, start}, hit.wall);
      add(surface.secondaries, {particle.place, staggered(electron, particle.place, start, 0)});
    }
  }

  FS_HOST_DEVICE bool survives_gas(Species& own, Particle& particle, RandomStream& random, int copy) const {
    const Kind& kind = own.kind;
    const Encounter encounter = gases.meet(kind, particle.velocity, random.uniform() * own.ceiling, random);
    if (const auto bits = std::bit_cast<std::uint32_t>(static_cast<float>(encounter.exposure)); bits > own.likeliest)
      atomic_raise(own.likeliest, bits);
    if (encounter.process == none) return true;

    const Process process = gases.processes[encounter.process];
    const bool attached = process.outcome == Outcome::attachment;
    const Scattered after = attached ? Scattered{} : scatter(process, encounter, particle.velocity, random);
    accounts.flows[accounts.ledger.collided(encounter.process, copy)].add(
        kind.energy(particle.velocity) - kind.energy(after.velocity) - kind.energy(after.ejected));
    particle.velocity = after.velocity;
    if (attached) deposit(own.counts, domain, particle.place, -1);
    if (process.outcome == Outcome::ionisation) {
      add(static_cast<int>(&own - species), {particle.place, after.ejected});
      atomic_add(accounts.ionisations[domain.index(Spot::of(particle.place).nearest_node())], 1);
    }
    if (process.product != none) {
      add(process.product, {particle.place, encounter.molecule});
      accounts.flows[accounts.ledger.formed(process.product)].add(
          species[process.product].kind.energy(encounter.molecule));
    }
    return !attached;
  }

  /// Makes the particle, or the pair, with this number among all that the sources owe.
  FS_HOST_DEVICE void emit(std::uint32_t birth) const {
    int number = 0;
    for (; birth >= source_states[number].due; ++number) birth -= source_states[number].due;
    const Emitter& source = sources[number];
    RandomStream random(species[0].key, number, birth);
    const double rank = random.uniform();
    const auto [place, normal] = emitters.place_in(source, rank, random.uniform());
    if (walls.solid_at(domain.in_metres(place)) != none) return;
    for (int k = 0; k < 2 && source.species[k] != none; ++k) {
      const Kind& kind = species[source.species[k]].kind;
      const double thermal_speed = kind.thermal_speed(source.temperatures[k]);
      const Point3 velocity = source.one_sided ? flux_velocity(normal, thermal_speed, source.beam_speed, random)
                                               : normal_vector<double>(random) * thermal_speed;
      if (source.wall == none) {
        accounts.flows[accounts.ledger.injected(source.species[k])].add(kind.energy(velocity));
        carry(kind.charge, place);
      } else {
        leave_wall(source.species[k], {place, velocity}, source.wall);
      }
      // A surface emits throughout the step.
      const double flown = source.one_sided ? random.uniform() / kind.subcycle : 0;
      const Point path = Point{velocity.x * kind.stride.x, velocity.y * kind.stride.y} * flown;
      add(source.species[k],
          {domain.confined(place + path), source.one_sided ? staggered(kind, place, velocity, flown) : velocity});
    }
  }

  /// The leapfrog's velocity for a particle that left a surface `flown` steps ago.
  FS_HOST_DEVICE Point3 staggered(const Kind& kind, Point place, Point3 velocity, double flown) const {
    return LocalFields::at(Spot::of(place), domain, field, fixed).after(flown - 0.5 / kind.subcycle, kind, velocity);
  }

  FS_HOST_DEVICE void leave_wall(int number, const Particle& particle, int wall) const {
    const Kind& kind = species[number].kind;
    accounts.flows[accounts.ledger.emitted(wall, number)].add(kind.energy(particle.velocity));
    if (surfaces[wall].keeps_charge) deposit(accounts.surface_counts, domain, particle.place, -kind.charge);
    if (surfaces[wall].is_open) carry(kind.charge, particle.place);
  }

  /// Counts the potential energy of a charge that comes from nowhere.
  FS_HOST_DEVICE void carry(int charge, Point place) const {
    const Spot spot = Spot::of(place);
    accounts.flows[accounts.ledger.carried()].add(charge * gather(potentials, domain.corners(spot.cell), spot.way));
  }

  FS_HOST_DEVICE void add(int number, const Particle& particle) const {
    Species& own = species[number];
    own.slots.store(atomic_add(own.used, 1), particle);
    deposit(own.counts, domain, particle.place);
  }
};

}  // namespace fieldscope::plasma

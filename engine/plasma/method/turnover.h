#pragma once

// Only .cu files include this.

#include "engine/plasma/method/incidents.h"

namespace fieldscope::plasma {

/// The elementary charges that a wall has gained from the particles.
FS_HOST_DEVICE std::int64_t charges_gained(int wall, const Ledger& ledger, const Flow* flows, const Species* species) {
  std::int64_t sum = 0;
  for (int kind = 0; kind < ledger.species; ++kind)
    sum += species[kind].kind.charge * static_cast<std::int64_t>(flows[ledger.absorbed(wall, kind)].count -
                                                                 flows[ledger.emitted(wall, kind)].count);
  return sum;
}

/// The bookkeeping between one step and the next.
struct Turnover {
  Clock* clock;
  Species* species;
  Word* counts;  ///< of one species, then of the next
  Ledger ledger;
  const Flow* flows;
  const Emitter* sources;
  SourceState* source_states;
  int source_count;
  int seed;

  FS_HOST_DEVICE void prepare_species(int number, std::int64_t step) const {
    constexpr double headroom = 1.2;
    Species& own = species[number];
    own.used_before = own.used;
    own.age = own.next_age;
    own.ceiling = smaller(larger(own.kind.first_ceiling, headroom * std::bit_cast<float>(own.likeliest)), 1.0);
    const uint4 bits =
        curand_Philox4x32_10({static_cast<std::uint32_t>(step), static_cast<std::uint32_t>(step >> 32), 0, 0},
                             {static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(number)});
    own.key = Word{bits.x} << 32 | bits.y;
  }

  FS_HOST_DEVICE void prepare_sources(std::int64_t step) const {
    std::uint32_t births = 0;
    for (int number = 0; number < source_count; ++number) {
      const Emitter& source = sources[number];
      SourceState& state = source_states[number];
      state.made += state.due;
      const std::int64_t wanted = source.anode == none
                                      ? static_cast<std::int64_t>(source.rate * static_cast<double>(step + 1))
                                      : -charges_gained(source.anode, ledger, flows, species);
      births += state.due = static_cast<std::uint32_t>(larger<std::int64_t>(wanted - state.made, 0));
    }
    clock->births = births;
    clock->events = 0;
  }
};

}  // namespace fieldscope::plasma

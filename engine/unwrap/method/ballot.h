#pragma once

#include "engine/compute/atomics.h"
#include "engine/unwrap/method/pixels.h"

namespace fieldscope::unwrap {

/// Spreads the bits of a key over the upper half of a word.
FS_HOST_DEVICE std::uint32_t scrambled(Word key) {
  constexpr Word golden = 0x9e3779b97f4a7c15;
  const Word mixed = key * golden;
  return static_cast<std::uint32_t>((mixed ^ mixed >> 32) * golden >> 32);
}

/// Two groups of regions that touch, and the count of their votes. A key of zero marks an empty slot.
struct Border {
  Word key;
  Word total;   ///< the weight of all votes
  Word winner;  ///< the weight of the heaviest proposal, above its cycles
  std::uint32_t length;

  static constexpr int cycle_bits = 20;
  static constexpr int zero_cycles = 1 << (cycle_bits - 1);

  FS_HOST_DEVICE int first() const { return static_cast<int>(key >> 32); }
  FS_HOST_DEVICE int second() const { return static_cast<int>(key); }
  FS_HOST_DEVICE Word winning_weight() const { return winner >> cycle_bits; }
  FS_HOST_DEVICE int winning_cycles() const { return static_cast<int>(winner % (1 << cycle_bits)) - zero_cycles; }
};

/// All votes on one border for one ambiguity number: the cycles that the second group needs to match the first.
struct Proposal {
  Word key;
  Word weight;
  std::uint32_t length;

  FS_HOST_DEVICE Index border() const { return static_cast<Index>(key >> 32) - 1; }
  FS_HOST_DEVICE int cycles() const { return static_cast<int>(key); }
};

/// Two hash tables that collect votes. Where an entry lands depends on the order of the threads; its sums do not.
struct Ballot {
  static constexpr float weight_per_quality = 1024;

  Border* borders;
  Proposal* proposals;
  std::uint32_t capacity;  ///< of each
  int* overflowed;

  FS_HOST_DEVICE static Word weight_of(float quality) { return static_cast<Word>(quality * weight_per_quality) + 1; }

  /// Votes that group `second` needs `cycles` to match group `first`.
  FS_HOST_DEVICE void cast(int first, int second, int cycles, Word weight, std::uint32_t length = 1) const {
    const Word border = claim(borders, static_cast<Word>(smaller(first, second)) << 32 | larger(first, second));
    const auto oriented = static_cast<std::uint32_t>(first < second ? cycles : -cycles);
    Proposal& proposal = proposals[claim(proposals, (border + 1) << 32 | oriented)];
    atomic_add(proposal.weight, weight);
    atomic_add(proposal.length, length);
  }

 private:
  template <class Entry>
  FS_HOST_DEVICE Word claim(Entry* table, Word key) const {
    constexpr int most_probes = 256;
    Word slot = static_cast<Word>(scrambled(key)) * capacity >> 32;
    for (int probe = 0; probe < most_probes; ++probe, slot = slot + 1 == capacity ? 0 : slot + 1) {
      const Word before = atomic_claim(table[slot].key, key);
      if (before == 0 || before == key) return slot;
    }
    atomic_raise(*overflowed, 1);
    return slot;
  }
};

}  // namespace fieldscope::unwrap

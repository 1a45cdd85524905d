#pragma once

// On a lattice, neighbours along x have consecutive numbers. These tables let sweeps rely on that, instead of reading
// a step for each bond. Where it fails, as across a narrow gap, a particle is left to the general sweep.

#include <array>
#include <span>
#include <vector>

#include "engine/fracture/method/model.h"

namespace fieldscope::fracture {

/// The stencil of the usual horizon, from 3 to 3.16 spacings. In two dimensions it is the middle plane alone.
struct UsualStencil {
  static constexpr int reach = 3;
  static constexpr int most_slots = 122;

  struct Slot {
    Index3 offset;
    int line;   ///< slots with the same y and z make one
    int place;  ///< in that
  };

  /// The planes from z = `lowest` to `highest`.
  constexpr UsualStencil(int lowest, int highest) {
    const Extent3 box{{2 * reach + 1, 2 * reach + 1, highest - lowest + 1}};
    for (int k = 0, place = 0; k < box.size(); ++k) {
      const Index3 offset = box.place(k) + Index3{-reach, -reach, lowest};
      if (offset == Index3{} || dot(offset, offset) > reach * reach) continue;
      if (size == 0 || offset.y != members[size - 1].offset.y || offset.z != members[size - 1].offset.z) {
        ++lines;
        place = 0;
      }
      members[size++] = {offset, lines - 1, place++};
    }
  }

  std::array<Slot, most_slots> members{};
  int size = 0;
  int lines = 0;
};

/// For a GPU and the usual stencil: rows with one step for each line along x.
struct Lines {
  static constexpr std::int32_t irregular = -1;

  struct alignas(16) Line {
    std::int32_t step;  ///< to where x is the particle's own
    std::array<float, 7> stiffnesses;
  };

  std::vector<Line> all;             ///< of one shared row, then of the next
  std::vector<std::int32_t> row_of;  ///< for each particle; empty unless the stencil is the usual one

  static Lines of(const Model& model, std::span<const Link> links);
};

/// For the CPU: runs of particles that have the same step in each slot, and so can fill the lanes of a vector.
struct Bundles {
  static constexpr int lanes = 8;
  static constexpr std::int64_t irregular = -1;

  struct Bundle {
    std::int32_t first;
    std::int32_t count;
    std::int64_t first_step;  ///< `irregular` if a lane would read beyond the body
  };

  std::vector<Bundle> all;  ///< empty unless particles share rows
  std::vector<std::int32_t> steps;

  static Bundles of(const Model& model);
};

}  // namespace fieldscope::fracture

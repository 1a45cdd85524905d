#pragma once

#include "engine/fracture/setup/barriers.h"
#include "engine/fracture/setup/weights.h"

namespace fieldscope::fracture {

/// Finds the particles within a horizon that can see each other: no bond spans a notch, or the gap between two bodies.
class FamilyFinder {
 public:
  FamilyFinder(const Particles& particles, double horizon);

  /// In rising order. Any thread may call this.
  void find(std::int32_t i, std::vector<Neighbour>& family) const;

 private:
  bool spans_empty_cell(Index3 from, Index3 to) const;

  const Particles& particles_;
  double horizon_;
  std::size_t full_size_;
  Barriers skin_;
};

}  // namespace fieldscope::fracture

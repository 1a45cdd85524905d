#pragma once

#include "engine/fracture/setup/barriers.h"
#include "engine/fracture/setup/weights.h"

namespace fieldscope::fracture {

/// Finds the particles within a horizon that can see each other: no bond spans a notch, or the gap between two bodies.
/// A seam within one part of a mesh is a crack, but two parts that touch are joined.
class FamilyFinder {
 public:
  FamilyFinder(const Particles& particles, double horizon);

  /// In rising order. Returns whether a particle within the horizon is hidden. Any thread may call this.
  bool find(std::int32_t i, std::vector<Neighbour>& family) const;

 private:
  bool spans_empty_cell(Index3 from, Index3 to) const;

  const Particles& particles_;
  double horizon_;
  std::size_t full_size_;
  Barriers skin_;
};

}  // namespace fieldscope::fracture

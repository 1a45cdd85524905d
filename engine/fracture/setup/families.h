#pragma once

#include "engine/fracture/setup/barriers.h"

namespace fieldscope::fracture {

struct Neighbour {
  std::int32_t step;  ///< from the particle's number to its own
  Point3 offset;
};

/// Finds the particles within a horizon that can see each other: no bond spans a notch, or the gap between two bodies.
/// A seam within one part of a mesh is a crack, but two parts that touch are joined.
class FamilyFinder {
 public:
  FamilyFinder(const Particles& particles, double horizon);

  /// In rising order. Returns whether a particle within the horizon is hidden. Any thread may call this.
  bool find(std::int32_t i, std::vector<Neighbour>& family) const;
  /// A quick test that finds most of a lattice's particles whose family is that of the one before, moved by one.
  bool repeats(std::int32_t i) const;

 private:
  bool spans_empty_cell(Index3 from, Index3 to) const;

  const Particles& particles_;
  double horizon_;
  std::size_t full_size_;
  Barriers skin_;
};

}  // namespace fieldscope::fracture

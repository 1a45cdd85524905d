#pragma once

// A particle's bonds have weights w such that Σ w n n n n is the isotropic tensor of a full horizon. Its energy and
// stress are then exact for every uniform strain and every Poisson ratio: on surfaces, and among irregular points too.

#include <array>
#include <span>
#include <vector>

#include "engine/base/space.h"

namespace fieldscope::fracture {

struct Neighbour {
  std::int32_t index;
  Point3 offset;
  double size;
};

/// Turns the plain weights of a family into corrected ones: w = plain × scale × exp(a quartic form of the direction).
struct Correction {
  std::array<float, 15> form{};
  float scale = 1;
};

struct Weighting {
  int dimension;
  double horizon;

  /// The correction that departs least from the plain weights, in the sense of entropy.
  Correction fit(std::span<const Neighbour> family) const;
  /// Equal for an offset and its opposite.
  double weight(const Correction& correction, Point3 offset, double size_of_neighbour) const;
  /// The offsets of a full family on a lattice, in the order of the particles' numbers.
  std::vector<Index3> stencil() const;
  std::vector<Neighbour> full_family() const;
};

}  // namespace fieldscope::fracture

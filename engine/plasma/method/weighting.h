#pragma once

// Linear weighting between particles and nodes.

#include <bit>

#include "engine/base/space.h"
#include "engine/compute/atomics.h"
#include "engine/plasma/method/domain.h"

namespace fieldscope::plasma {

/// A vector in the plane that is read with one load.
struct alignas(16) Planar {
  double x = 0;
  double y = 0;
};

FS_HOST_DEVICE double widened(double number) { return number; }
FS_HOST_DEVICE Point widened(Planar vector) { return {vector.x, vector.y}; }
FS_HOST_DEVICE Point3 widened(Vector3<float> vector) { return vector.as<double>(); }

template <class Stored>
FS_HOST_DEVICE auto gather(const Stored* values, const Corners& corners, Point way) {
  const auto between = [](auto a, auto b, double share) { return a + (b - a) * share; };
  return between(between(widened(values[corners[0]]), widened(values[corners[1]]), way.x),
                 between(widened(values[corners[2]]), widened(values[corners[3]]), way.x), way.y);
}

/// Particles are counted on nodes in fixed point, so the order of the sums does not matter.
inline constexpr int fraction_bits = 36;
inline constexpr Word whole_particle = Word{1} << fraction_bits;

FS_HOST_DEVICE double particles_in(Word count) {
  return static_cast<double>(static_cast<std::int64_t>(count)) / whole_particle;
}

/// What the corners of its cell get of a particle. The four add up to exactly one.
FS_HOST_DEVICE std::array<Word, 4> shares_of(Point way) {
  // Adding this rounds a share into the lowest bits of the mantissa.
  constexpr double rounder = Word{1} << (52 - fraction_bits);
  const auto fixed = [=](double share) { return std::bit_cast<Word>(share + rounder) - std::bit_cast<Word>(rounder); };
  const Word x = fixed(way.x);
  const Word y = fixed(way.y);
  const Word both = fixed(way.x * way.y);
  return {whole_particle - x - y + both, x - both, y - both, both};
}

/// Adds `times` a particle to the nodes of the whole grid.
FS_HOST_DEVICE void deposit(Word* counts, const Domain& domain, Point place, int times = 1) {
  const Spot spot = Spot::of(place);
  const Corners corners = domain.corners(spot.cell);
  const std::array shares = shares_of(spot.way);
  unrolled<4>([&](int corner) { atomic_add(counts[corners[corner]], shares[corner] * static_cast<Word>(times)); });
}

}  // namespace fieldscope::plasma

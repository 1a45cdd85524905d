#pragma once

// The ways in which threads go through bonds. They only move data: all call the same laws.

#include <array>

#include "engine/compute/cache.h"
#include "engine/compute/launch.h"
#include "engine/compute/warp.h"
#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

template <class Real>
struct Span {
  Vector3<Real> offset;  ///< ξ
  Real square;           ///< ξ²

  FS_HOST_DEVICE static Span between(Place from, Place to) {
    const Vector3<Real> offset{widened<Real>(to.x - from.x), widened<Real>(to.y - from.y),
                               widened<Real>(to.z - from.z)};
    return {offset, dot(offset, offset)};
  }
};

template <class Real>
struct InverseSpan {
  Vector3<Real> gradient;  ///< ξ / ξ², of the stretch at rest
  Real inverse_square;

  FS_HOST_DEVICE static InverseSpan of(const Span<Real>& span) {
    const Real inverse = reciprocal(span.square + tiny<Real>);
    return {span.offset * inverse, inverse};
  }
};

template <class Real>
struct Bond : Span<Real>, InverseSpan<Real> {
  Index other;
  int slot;
  Index link;
  float stiffness;
  bool intact;
};

/// A thread for each particle.
struct ByParticle {
  static constexpr int resident_blocks = 4;

  static Index threads(const Body& body) { return (Index{body.count()} + 31) / 32 * 32; }
  /// May lie past the last.
  FS_HOST_DEVICE static int particle(const BodyView& body, Index thread) {
    return body.order[thread / 32] * 32 + static_cast<int>(thread % 32);
  }
  template <class T>
  FS_HOST_DEVICE static T total(T part) {
    return part;
  }
  FS_HOST_DEVICE static bool any(bool part) { return part; }
  FS_HOST_DEVICE static bool leads() { return true; }

  /// Calls `visit(slot, bits)` for each group of slots, whose intact ones are the lowest bits.
  template <class Visit>
  FS_HOST_DEVICE static void for_each_group(const BodyView& body, int i, int length, const Visit& visit) {
    for (int first = 0; first < length; first += 32) {
      std::uint32_t bits = body.word(i, first);
      const int end = smaller(length, first + 32);
      for (int slot = first; slot < end; slot += slots_at_once, bits >>= slots_at_once) visit(slot, bits);
    }
  }
};

/// On a lattice, whose offsets travel among the kernel's arguments and so come from the constant cache.
template <class Real>
struct StencilSweep : ByParticle {
  int length;
  alignas(16) std::array<Span<Real>, most_stencil_slots> spans{};
  std::array<InverseSpan<Real>, most_stencil_slots> inverses{};

  explicit StencilSweep(const std::vector<Index3>& stencil) : length(static_cast<int>(stencil.size())) {
    for (int slot = 0; slot < length; ++slot) {
      const auto offset = stencil[slot].as<Real>();
      spans[slot] = {offset, dot(offset, offset)};
      inverses[slot] = InverseSpan<Real>::of(spans[slot]);
    }
  }

  FS_HOST_DEVICE Bond<Real> bond_at(int i, Index first, int slot, const Link& link, bool intact) const {
    return {spans[slot], inverses[slot], i + link.step, slot, first + slot, link.stiffness, intact};
  }

  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const BodyView& body, int i, const Visit& visit) const {
    const Index first = body.rows[i].first;
    const auto* links = static_cast<const Link*>(__builtin_assume_aligned(body.links + first, 16));
    for_each_group(body, i, length, [&](int group, std::uint32_t bits) {
      const auto* some = static_cast<const Link*>(__builtin_assume_aligned(links + group, 16));
      unrolled<slots_at_once>(
          [&](int k) { visit(bond_at(i, first, group + k, Link{some[k]}, (bits & 1U << k) != 0)); });
    });
  }
};

template <class Real>
FS_HOST_DEVICE Bond<Real> listed_bond(const BodyView& body, int i, Place place, int slot, Index index, Link link,
                                      bool intact) {
  const auto span = Span<Real>::between(place, body.places[i + link.step]);
  return {span, InverseSpan<Real>::of(span), i + link.step, slot, index, link.stiffness, intact};
}

/// On any points. `Stride` is that of the body, if it is known.
template <class Real, int Stride = 0>
struct ListSweep : ByParticle {
  static constexpr int resident_blocks = 3;
  static constexpr int groups_ahead = 3;

  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const BodyView& body, int i, const Visit& visit) const {
    const Row row = body.rows[i];
    const Place place = body.places[i];
    const auto index_of = [&](int slot) { return row.first + Index{slot} * (Stride > 0 ? Stride : body.stride); };
    // The links of neighbouring threads lie side by side, so each need fetch only one slot of a group.
    const auto fetch = [&](int group) {
      if (group < row.length) prefetch(body.links + index_of(group + i % slots_at_once));
    };
    unrolled<groups_ahead - 1>([&](int k) { fetch((k + 1) * slots_at_once); });
    for_each_group(body, i, row.length, [&](int group, std::uint32_t bits) {
      fetch(group + groups_ahead * slots_at_once);
      std::array<Link, slots_at_once> links;
      unrolled<slots_at_once>([&](int k) { links[k] = read_once(body.links + index_of(group + k)); });
      unrolled<slots_at_once>([&](int k) {
        visit(listed_bond<Real>(body, i, place, group + k, index_of(group + k), links[k], (bits & 1U << k) != 0));
      });
    });
  }
};

/// A thread for each bond, and a warp for each particle.
template <class Real>
struct WarpSweep {
  static constexpr int resident_blocks = 4;

  static Index threads(const Body& body) { return Warp::threads(body.executor(), body.count()); }
  FS_HOST_DEVICE static int particle(const BodyView& /*body*/, Index thread) {
    return static_cast<int>(Warp::item(thread));
  }
  FS_HOST_DEVICE static Real total(Real part) { return Warp::sum(part); }
  FS_HOST_DEVICE static Vector3<Real> total(Vector3<Real> part) {
    return {Warp::sum(part.x), Warp::sum(part.y), Warp::sum(part.z)};
  }
  FS_HOST_DEVICE static bool any(bool part) { return Warp::any(part); }
  FS_HOST_DEVICE static bool leads() { return Warp::lane() == 0; }

  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const BodyView& body, int i, const Visit& visit) const {
    const Row row = body.rows[i];
    const Place place = body.places[i];
    for (int slot = Warp::lane(); slot < row.length; slot += Warp::lanes) {
      const Index index = row.first + Index{slot} * body.stride;
      visit(listed_bond<Real>(body, i, place, slot, index, body.links[index],
                              (body.word(i, slot) >> slot % 32 & 1) != 0));
    }
  }
};

/// One particle's bonds, as the threads of a sweep see them.
template <class Sweep>
struct Family {
  const Sweep& sweep;
  const BodyView& body;
  int i;

  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const Visit& visit) const {
    sweep.for_each_bond(body, i, visit);
  }
  template <class Visit>
  FS_HOST_DEVICE void for_each_intact(const Visit& visit) const {
    for_each_bond([&](const auto& bond) {
      if (bond.intact) visit(bond);
    });
  }
};

template <class Sweep, class Work>
struct SweepKernel {
  static constexpr int resident_blocks = Sweep::resident_blocks;

  BodyView body;
  Work work;
  Sweep sweep;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const int i = Sweep::particle(body, thread);
    if (i < body.count) work(Family<Sweep>{sweep, body, i});
  }
};

template <class Sweep, class Work>
void sweep_with(const Sweep& sweep, const char* name, const Body& body, const Work& work) {
  body.executor().for_each(name, Sweep::threads(body), SweepKernel<Sweep, Work>{body.view(), work, sweep});
}

/// Calls `work(family)` for each particle, on one thread.
template <class Real, class Work>
void sweep_by_particle(const char* name, const Body& body, const Work& work) {
  const std::vector<Index3>& stencil = body.model().bonds.stencil;
  if (stencil.empty()) {
    sweep_with(ListSweep<Real>{}, name, body, work);
  } else {
    sweep_with(StencilSweep<Real>(stencil), name, body, work);
  }
}

/// The same with the model's mapping. `work` must combine its threads' results, and let the leader write them.
template <class Real, class Work>
void sweep(const char* name, const Body& body, const Work& work) {
  const Bonds& bonds = body.model().bonds;
  if (bonds.mapping == Mapping::bond) {
    sweep_with(WarpSweep<Real>{}, name, body, work);
  } else if (bonds.stencil.empty()) {
    sweep_with(ListSweep<Real, 32>{}, name, body, work);
  } else {
    sweep_with(StencilSweep<Real>(bonds.stencil), name, body, work);
  }
}

}  // namespace fieldscope::fracture

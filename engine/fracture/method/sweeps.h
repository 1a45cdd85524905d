#pragma once

// The ways in which threads go through bonds. They only move data: all call the same laws.

#include <array>
#include <functional>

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
  int other;
  int slot;
  int bit;  ///< in its word
  Index link;
  float stiffness;
  bool intact;
};

/// A sum over bonds. On the CPU each slot of a word has a part of its own, so that vector instructions can add to them.
template <class Real>
struct Parts {
  static constexpr int count = 32 / Warp::lanes;
  std::array<Real, count> values{};

  FS_HOST_DEVICE Real& of(const Bond<Real>& bond) { return values[count == 1 ? 0 : bond.bit]; }

  template <class Combine>
  FS_HOST_DEVICE Real combined(const Combine& combine) {
    for (int half = count / 2; half > 0; half /= 2) {
      for (int k = 0; k < half; ++k) values[k] = combine(values[k], values[k + half]);
    }
    return values[0];
  }
  FS_HOST_DEVICE Real sum() { return combined(std::plus{}); }
};

/// A thread for each particle.
struct ByParticle {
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

  FS_HOST_DEVICE Bond<Real> bond_at(int i, Index first, int slot, int bit, const Link& link, bool intact) const {
    return {spans[slot], inverses[slot], i + link.step, slot, bit, first + slot, link.stiffness, intact};
  }

  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const BodyView& body, int i, const Visit& visit) const {
    const Index first = body.rows[i].first;
    const auto* links = static_cast<const Link*>(__builtin_assume_aligned(body.links + first, 16));
    for_each_group(body, i, length, [&](int group, std::uint32_t bits) {
      const auto* some = static_cast<const Link*>(__builtin_assume_aligned(links + group, 16));
      unrolled<slots_at_once>(
          [&](int k) { visit(bond_at(i, first, group + k, group % 32 + k, Link{some[k]}, (bits & 1U << k) != 0)); });
    });
  }

  /// For the CPU. GCC vectorises neither a test of the lowest bit nor copies of constant structs, here or in `visit`.
  template <class Visit>
  __attribute__((flatten)) void vectorised(const BodyView& body, int i, const Visit& visit) const {
    const Index first = body.rows[i].first;
    for (int start = 0; start < length; start += 32) {
      const std::uint32_t bits = body.word(i, start);
      const Link* links = body.links + first + start;
      const int count = smaller(32, length - start);
#pragma GCC ivdep
      for (int k = 0; k < count; ++k)
        visit(bond_at(i, first, start + k, k, links[k], static_cast<std::int32_t>(bits << (31 - k)) < 0));
    }
  }
};

template <class Real>
FS_HOST_DEVICE Bond<Real> listed_bond(const BodyView& body, int i, Place place, Index first, int slot, bool intact) {
  const Index index = first + Index{slot} * body.stride;
  const Link link = body.links[index];
  const auto span = Span<Real>::between(place, body.places[i + link.step]);
  return {span, InverseSpan<Real>::of(span), i + link.step, slot, slot % 32, index, link.stiffness, intact};
}

/// On any points.
template <class Real>
struct ListSweep : ByParticle {
  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const BodyView& body, int i, const Visit& visit) const {
    const Row row = body.rows[i];
    const Place place = body.places[i];
    for_each_group(body, i, row.length, [&](int group, std::uint32_t bits) {
      unrolled<slots_at_once>(
          [&](int k) { visit(listed_bond<Real>(body, i, place, row.first, group + k, (bits & 1U << k) != 0)); });
    });
  }
};

/// A thread for each bond, and a warp for each particle.
template <class Real>
struct WarpSweep {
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
    for (int slot = Warp::lane(); slot < row.length; slot += Warp::lanes)
      visit(listed_bond<Real>(body, i, place, row.first, slot, (body.word(i, slot) >> slot % 32 & 1) != 0));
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
  /// The same for a `visit` that changes nothing but `Parts`.
  template <class Visit>
  FS_HOST_DEVICE void add_up(const Visit& visit) const {
#ifndef __CUDA_ARCH__
    if constexpr (requires { sweep.spans; }) return sweep.vectorised(body, i, visit);
#endif
    for_each_bond(visit);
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
  static constexpr int resident_blocks = 4;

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
  if (body.model().bonds.mapping == Mapping::bond && body.executor().device().is_cuda()) {
    sweep_with(WarpSweep<Real>{}, name, body, work);
  } else {
    sweep_by_particle<Real>(name, body, work);
  }
}

}  // namespace fieldscope::fracture

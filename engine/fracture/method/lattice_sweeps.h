#pragma once

// Sums over bonds, which take most of a run's time, and the sweeps that make them fastest on a lattice.

#include <functional>
#include <numeric>
#include <span>
#include <utility>

#include "engine/fracture/method/bond_law.h"

namespace fieldscope::fracture {

/// For a GPU: the planes of the usual stencil written out, so that offsets are constants of the instructions. A plane
/// shares its code with its mirror image, or the whole would not fit the instruction cache.
///
/// Passing over each line without bonds also keeps the compiler from taking on more bonds than it has registers for.
template <class Real, int Blocks>
struct LineSweep : StencilSweep<Real> {
  static constexpr int resident_blocks = Blocks;
  static constexpr bool looks_ahead = Blocks < 4;  ///< as too few other threads run while one waits for a step

  const Lines::Line* lines;
  const std::int32_t* row_of;
  int highest;  ///< z
  int lines_in_a_row;

  explicit LineSweep(const Body& body)
      : StencilSweep<Real>(body.model().bonds.stencil),
        lines(body.lines()),
        row_of(body.line_row_of()),
        highest(body.model().dimension == 3 ? UsualStencil::reach : 0),
        lines_in_a_row(UsualStencil(-highest, highest).lines) {}

  /// Begins in the middle. The first and last particles are irregular, and the sweep should not end waiting for them.
  FS_HOST_DEVICE static int particle(const BodyView& body, Index thread) {
    const Index all = (Index{body.count} + 31) / 32 * 32;
    const Index shifted = thread + all / 512 * 256;
    return ByParticle::particle(body, shifted < all ? shifted : shifted - all);
  }

  template <class Visit>
  FS_HOST_DEVICE void for_each_bond(const BodyView& body, int i, const Visit& visit) const {
#ifdef __CUDA_ARCH__
    const int row = row_of[i];
    Cursor at{i, 0, Index{row} * this->length, lines + Index{row} * lines_in_a_row};
    unrolled<4>([&](int k) { at.intact[k] = 32 * k < this->length ? body.word(i, 32 * k) : 0; });
    if (row != Lines::irregular) {
      if (looks_ahead) at.next_step = at.lines->step;
#pragma unroll 1
      for (int z = -highest; z <= highest; ++z) {
        const Real sign = z < 0 ? -1 : 1;
        switch (abs(z)) {
          case 0: visit_plane<0>(at, sign, visit); break;
          case 1: visit_plane<1>(at, sign, visit); break;
          case 2: visit_plane<2>(at, sign, visit); break;
          default: visit_plane<3>(at, sign, visit);
        }
      }
      return;
    }
#endif
    StencilSweep<Real>::for_each_bond(body, i, visit);
  }

 private:
  /// The start of a plane in a particle's row.
  struct Cursor {
    int i;
    int slot;
    Index first_link;
    const Lines::Line* lines;
    std::array<std::uint32_t, 4> intact;  ///< from this slot on
    std::int32_t step;                    ///< of the present line, if the sweep looks ahead
    std::int32_t next_step;
  };

  template <int Z, class Visit>
  FS_HOST_DEVICE static void visit_plane(Cursor& at, Real sign, const Visit& visit) {
    constexpr int size = UsualStencil(Z, Z).size;
    constexpr int line_count = UsualStencil(Z, Z).lines;
    visit_from<Z, 0>(at, sign, visit);
    at.slot += size;
    at.lines += line_count;
    unrolled<3>([&](int k) { at.intact[k] = at.intact[k] >> size | at.intact[k + 1] << (32 - size); });
    at.intact[3] >>= size;
  }

  static constexpr int end_of_line(const UsualStencil& plane, int first) {
    int end = first;
    while (end < plane.size && plane.members[end].line == plane.members[first].line) ++end;
    return end;
  }

  template <int Z, int First, class Visit>
  FS_HOST_DEVICE static void visit_from(Cursor& at, Real sign, const Visit& visit) {
    constexpr int end = end_of_line(UsualStencil(Z, Z), First);
    constexpr int line = UsualStencil(Z, Z).members[First].line;
    if (looks_ahead) at.step = std::exchange(at.next_step, in_buffer(at.lines)[line + 1].step);
    if ((at.intact[0] & ((1U << end) - (1U << First))) != 0)
      visit_slots<Z, First>(std::make_integer_sequence<int, end - First>{}, at, sign, visit);
    if constexpr (end < UsualStencil(Z, Z).size) visit_from<Z, end>(at, sign, visit);
  }

  template <int Z, int First, int... K, class Visit>
  FS_HOST_DEVICE static void visit_slots(std::integer_sequence<int, K...> /*slots*/, const Cursor& at, Real sign,
                                         const Visit& visit) {
    (visit(bond_in<Z, First + K>(at, sign)), ...);
  }

  template <int Z, int Slot>
  FS_HOST_DEVICE static Bond<Real> bond_in(const Cursor& at, Real sign) {
    constexpr UsualStencil::Slot slot = UsualStencil(Z, Z).members[Slot];
    // Its zeros are negative, since only their addition can be left out.
    constexpr Vector3<Real> offset = (slot.offset * -1).template as<Real>() * -1;
    constexpr Real square = dot(offset, offset);
    const auto mirrored = [&](Vector3<Real> v) { return Vector3<Real>{v.x, v.y, Z == 0 ? v.z : v.z * sign}; };
    const Lines::Line line = read_whole(at.lines + slot.line);
    // Unsigned, or the compiler gives a line two addresses.
    const auto middle = static_cast<std::uint32_t>(at.i) + (looks_ahead ? at.step : line.step);
    return {{mirrored(offset), square},      {mirrored(offset * (1 / square)), 1 / square},
            Index{middle} + slot.offset.x,   at.slot + Slot,
            at.first_link + at.slot + Slot,  line.stiffnesses[slot.place],
            (at.intact[0] & 1U << Slot) != 0};
  }
};

/// Gives a `Work` the sum of its `Summand` over the bonds that a thread sees, in the deformation that it names.
template <class Work>
struct SumUp {
  Work work;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    if constexpr (requires { work.prefetch_for(0); }) work.prefetch_for(family.i);
    if (work.is_due()) work(family, add_up<typename Work::Summand>(family, work.state(family.body)));
  }
};

/// The same for the CPU, whose vector lanes take the particles of a bundle.
template <class Real, class Work>
class BundleSum {
 public:
  BundleSum(const StencilSweep<Real>& sweep, const BodyView& body, const Work& work)
      : sweep_(sweep), body_(body), work_(work) {
    first_links_.fill(-1);
  }

  __attribute__((flatten, noinline)) void operator()(const Bundles::Bundle bundle, const std::int32_t* steps) {
    first_ = bundle.first;
    steps_ = steps;
    sums_ = {};
    for (int lane = 0; lane < lanes; ++lane) {
      unrolled<3>([&](int axis) { here_[axis][lane] = state_.u[first_ + lane][axis]; });
      note_row(lane);
    }
    for (int start = 0; start < sweep_.length; start += 32) {
      const std::uint32_t* words = &body_.word(first_, start);
      const std::uint32_t any = std::accumulate(words, words + lanes, 0U, std::bit_or{});
      for_each_bit(any, [&](int bit) { add(words, start + bit, bit); });
    }
    for (int lane = 0; lane < bundle.count; ++lane) work_(family(lane), sum_of(lane));
  }

 private:
  using Summand = Work::Summand;
  using Sum = std::array<Real, Summand::size>;
  static constexpr int lanes = Bundles::lanes;
  template <std::size_t Count>
  using Lanes = std::array<std::array<Real, lanes>, Count>;

  /// A lane mostly has the row that it had in the last bundle.
  void note_row(int lane) {
    const Index first_link = body_.rows[first_ + lane].first;
    if (std::exchange(first_links_[lane], first_link) == first_link) return;
    for (int slot = 0; slot < sweep_.length; ++slot)
      stiffnesses_[slot][lane] = body_.links[first_link + slot].stiffness;
  }

  Family<StencilSweep<Real>> family(int lane) const { return {sweep_, body_, first_ + lane}; }

  Sum sum_of(int lane) const {
    Sum sum;
    unrolled<Summand::size>([&](int k) { sum[k] = sums_[k][lane]; });
    return sum;
  }

  void add(const std::uint32_t* words, int slot, int bit) {
    const Index neighbours = Index{first_} + steps_[slot];
    Team::for_each(lanes, [&](int lane) {
      // GCC does not vectorise a test of the lowest bit.
      const bool intact = static_cast<std::int32_t>(words[lane] << (31 - bit)) < 0;
      add_to(lane, {sweep_.spans[slot], sweep_.inverses[slot], neighbours + lane, slot, first_links_[lane] + slot,
                    stiffnesses_[slot][lane], intact});
    });
  }

  void add_to(int lane, const Bond<Real>& bond) {
    Sum sum = sum_of(lane);
    Summand::add(sum, family(lane), state_, bond, state_.strain(bond, {here_[0][lane], here_[1][lane], here_[2][lane]}),
                 state_.pressure_at(Index{first_} + lane));
    unrolled<Summand::size>([&](int k) { sums_[k][lane] = sum[k]; });
  }

  const StencilSweep<Real>& sweep_;
  BodyView body_;
  Work work_;
  decltype(std::declval<Work>().state(body_)) state_ = work_.state(body_);
  int first_ = 0;
  const std::int32_t* steps_ = nullptr;
  std::array<Index, lanes> first_links_{};
  alignas(64) Lanes<3> here_{};
  Lanes<Summand::size> sums_{};
  std::array<std::array<float, lanes>, most_stencil_slots> stiffnesses_;
};

template <class Real, class Work>
void sum_up_bundles(const Body& body, const Work& work) {
  if (!work.is_due()) return;
  const StencilSweep<Real> sweep(body.model().bonds.stencil);
  const Bundles& bundles = body.bundles();
  parallel_ranges(std::ssize(bundles.all), 32, [&](Index first, Index end) {
    const detail::FlushToZero mode;
    BundleSum<Real, Work> sum_up(sweep, body.view(), work);
    for (const Bundles::Bundle bundle : std::span(bundles.all).subspan(first, end - first)) {
      if (bundle.first_step != Bundles::irregular) {
        sum_up(bundle, &bundles.steps[bundle.first_step]);
        continue;
      }
      for (int i = bundle.first; i < bundle.first + bundle.count; ++i)
        SumUp<Work>{work}(Family<StencilSweep<Real>>{sweep, body.view(), i});
    }
  });
}

/// Calls `work(family, sum)` for each particle, by the fastest sweep. `LineSweep` is compiled only where `terms` are
/// named.
template <class Real, Terms terms = Terms::any, class Work>
void sum_over_bonds(const char* name, const Body& body, const Work& work) {
  if (!body.bundles().all.empty()) {
    sum_up_bundles<Real>(body, work);
    return;
  }
  if constexpr (terms != Terms::any) {
    constexpr int without_pressures = std::same_as<Real, float> ? 5 : 4;
    constexpr bool reads_pressures = terms == Terms::pressure && std::same_as<typename Work::Summand, Pulls>;
    using Sweep = LineSweep<Real, without_pressures - (reads_pressures ? 1 : 0)>;
    if (body.lines() != nullptr) {
      sweep_with(Sweep(body), name, body, SumUp<Work>{work});
      return;
    }
  }
  sweep<Real>(name, body, SumUp<Work>{work});
}

}  // namespace fieldscope::fracture

#include "engine/compute/launch.h"
#include "engine/unwrap/method/merger.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

struct StandAlone {
  const Region* regions;
  Link* links;
  int* sizes;

  FS_HOST_DEVICE void operator()(Index i) const {
    links[i] = {static_cast<int>(i), 0};
    sizes[i] = regions[i].size;
  }
};

/// An edge votes for the cycle that brings its rise nearest to the slope. Its weight is the worse quality of its two
/// pixels, times its margin over the next cycle.
struct VoteOnEdges {
  RegionMap map;
  Ballot ballot;

  FS_HOST_DEVICE void vote(Pixel from, int down, int right) const {
    const Pixel to = from.moved(down, right);
    if (!map.extent.contains(to)) return;
    const Index i = map.extent.index(from);
    const Index j = map.extent.index(to);
    const bool leaves_tile = (down * to.row + right * to.column) % tile_side == 0;
    if (map.grown[j].region == 0 || (map.grown[j].region == map.grown[i].region && !leaves_tile)) return;
    if (map.fault_side(i) * map.fault_side(j) == -on_fault * on_fault) return;

    const Guide a = map.guide[i];
    const Guide b = map.guide[j];
    const int misfit = expected_rise(a, b, down, right) - (b.phase - a.phase);
    const int cycles = nearest_cycle(misfit);
    const float margin = 1 - static_cast<float>(std::abs(misfit - cycles * steps_per_cycle)) * (2.0F / steps_per_cycle);
    ballot.cast(map.region_at(from), map.region_at(to), cycles + map.grown[i].cycles - map.grown[j].cycles,
                Ballot::weight_of(margin * smaller(a.quality.value(), b.quality.value())));
  }

  FS_HOST_DEVICE void operator()(Index i) const {
    if (map.grown[i].region == 0) return;
    const Pixel pixel = map.extent.pixel(i);
    vote(pixel, 0, 1);
    vote(pixel, 1, 0);
  }
};

/// Passes the votes that are still on a border to the groups that their regions now belong to.
struct CarryVotes {
  const Border* borders;
  const Proposal* proposals;
  const Link* links;
  Ballot ballot;

  FS_HOST_DEVICE void operator()(Index slot) const {
    const Proposal& proposal = proposals[slot];
    if (proposal.key == 0) return;
    const Link first = links[borders[proposal.border()].first()];
    const Link second = links[borders[proposal.border()].second()];
    if (first.root == second.root) return;
    ballot.cast(first.root, second.root, proposal.cycles() + first.cycles - second.cycles, proposal.weight,
                proposal.length);
  }
};

/// Adds each proposal to the count of its border.
struct CountVotes {
  Ballot ballot;

  FS_HOST_DEVICE void operator()(Index slot) const {
    const Proposal& proposal = ballot.proposals[slot];
    if (proposal.key == 0) return;
    Border& border = ballot.borders[proposal.border()];
    atomic_add(border.total, proposal.weight);
    atomic_add(border.length, proposal.length);
    atomic_raise(border.winner, (proposal.weight << Border::cycle_bits) + (proposal.cycles() + Border::zero_cycles));
  }
};

struct IsProposal {
  const Proposal* proposals;
  FS_HOST_DEVICE int operator()(Index slot) const { return proposals[slot].key != 0; }
};

/// score = (winning weight - the rest) / sqrt(length), and less between large groups: a mistake costs more there, and
/// by waiting they get to hear all of their border. A rupture's votes disagree, so it is crossed last.
struct Choices {
  const Border* borders;
  const int* sizes;
  float least_score;
  int forced_size;
  Word* best;  ///< for each group: the rank of its best border, above the group beyond it

  /// Zero if the border may not be crossed yet. Ties are broken at random, which keeps chains of choices short.
  FS_HOST_DEVICE Word rank_of(const Border& border) const {
    if (border.key == 0) return 0;
    const int size = smaller(sizes[border.first()], sizes[border.second()]);
    const auto lead = static_cast<float>(2 * static_cast<std::int64_t>(border.winning_weight()) -
                                         static_cast<std::int64_t>(border.total));
    const float caution =
        std::sqrt(static_cast<float>(border.length) * std::sqrt(1 + static_cast<float>(size) / tuning::small_region));
    const float score = lead / (caution * Ballot::weight_per_quality);
    if (score <= least_score && size < forced_size) return 0;
    const float positive = score > least_score ? score
                                               : least_score * static_cast<float>(border.winning_weight()) /
                                                     static_cast<float>(border.total);
    return static_cast<Word>(Quality::of(positive).bits) << 48 | static_cast<Word>(scrambled(border.key) >> 16) << 32;
  }
};

struct Choose : Choices {
  FS_HOST_DEVICE void operator()(Index slot) const {
    const Border& border = borders[slot];
    const Word rank = rank_of(border);
    if (rank == 0) return;
    atomic_raise(best[border.first()], rank | border.second());
    atomic_raise(best[border.second()], rank | border.first());
  }
};

/// Hangs each group under the one that it chose. Of two that chose each other, the first stays on top.
struct Hook {
  const Border* borders;
  const Word* best;
  Link* links;
  int* hooked;

  FS_HOST_DEVICE void operator()(Index slot) const {
    const Border& border = borders[slot];
    if (border.key == 0) return;
    const auto chose = [&](int group, int other) {
      const auto beyond = static_cast<int>(best[group]);
      return best[group] != 0 && beyond == other;
    };
    if (chose(border.second(), border.first())) {
      links[border.second()] = {border.first(), border.winning_cycles()};
      atomic_raise(*hooked, 1);
    } else if (chose(border.first(), border.second())) {
      links[border.first()] = {border.second(), -border.winning_cycles()};
    }
  }
};

/// Links each region straight to its root, and hands the sizes of hooked groups up.
struct Flatten {
  const Link* links;
  const Word* best;
  Link* flat;
  int* sizes;

  FS_HOST_DEVICE void operator()(Index i) const {
    Link link = links[i];
    for (Link above = links[link.root]; above.root != link.root; above = links[link.root])
      link = {above.root, link.cycles + above.cycles};
    flat[i] = link;
    if (best[i] != 0 && link.root != i) atomic_add(sizes[link.root], sizes[i]);
  }
};

struct ShiftGroups {
  const int* cycles;
  Link* links;

  FS_HOST_DEVICE void operator()(Index i) const { links[i].cycles += cycles[links[i].root]; }
};

}  // namespace

Merger::Merger(const Signal& signal, const Buffer<Guide>& guide, const Growth& growth)
    : signal_(signal),
      guide_(guide),
      growth_(growth),
      links_(Buffer<Link>::unset(guide.executor(), growth.regions.size())),
      group_sizes_(Buffer<int>::unset(executor(), links_.size())),
      borders_(executor(), 0),
      proposals_(executor(), 0) {
  executor().for_each("unwrap.regions", regions(),
                      StandAlone{growth.regions.data(), links_.data(), group_sizes_.data()});
  // A map of n regions has under 3 n borders.
  add_votes(3 * regions(), [&](const Ballot& ballot) {
    executor().for_each("unwrap.vote", signal.extent.size(), VoteOnEdges{map(), ballot});
  });
}

RegionMap Merger::map() const {
  return {
      signal_.extent,         guide_.data(), signal_.faults.data(), growth_.pixels.data(), growth_.first_region.data(),
      growth_.regions.data(), links_.data(), group_sizes_.data()};
}

void Merger::add_votes(Index proposals, const std::function<void(const Ballot&)>& cast) {
  const Executor& exec = executor();
  for (Index capacity = (proposal_count_ + proposals) * 3 / 2 + 64;; capacity *= 2) {
    Buffer<Border> new_borders(exec, capacity);
    Buffer<Proposal> new_proposals(exec, capacity);
    Buffer<int> overflowed(exec, 1);
    const Ballot ballot{new_borders.data(), new_proposals.data(), static_cast<std::uint32_t>(capacity),
                        overflowed.data()};
    exec.for_each("unwrap.carry", static_cast<Index>(proposals_.size()),
                  CarryVotes{borders_.data(), proposals_.data(), links_.data(), ballot});
    if (cast) cast(ballot);
    if (overflowed.download().front() != 0) continue;
    exec.for_each("unwrap.count", capacity, CountVotes{ballot});
    proposal_count_ = exec.reduce("unwrap.proposals", capacity, 0, IsProposal{ballot.proposals}, std::plus<>{});
    borders_ = std::move(new_borders);
    proposals_ = std::move(new_proposals);
    return;
  }
}

bool Merger::merge(float least_score, int forced_size) {
  const Executor& exec = executor();
  const auto slots = static_cast<Index>(borders_.size());
  Buffer<Word> best(exec, links_.size());
  Buffer<int> hooked(exec, 1);
  exec.for_each("unwrap.choose", slots,
                Choose{{borders_.data(), group_sizes_.data(), least_score, forced_size, best.data()}});
  exec.for_each("unwrap.hook", slots, Hook{borders_.data(), best.data(), links_.data(), hooked.data()});
  if (hooked.download().front() == 0) return false;
  auto flat = Buffer<Link>::unset(exec, links_.size());
  exec.for_each("unwrap.flatten", regions(), Flatten{links_.data(), best.data(), flat.data(), group_sizes_.data()});
  links_ = std::move(flat);
  add_votes(0, {});
  return true;
}

void Merger::shift_groups(const Buffer<int>& cycles) {
  executor().for_each("unwrap.shift", regions(), ShiftGroups{cycles.data(), links_.data()});
}

}  // namespace fieldscope::unwrap

#include "engine/unwrap/results/closure.h"

#include <algorithm>
#include <complex>
#include <deque>
#include <mutex>
#include <set>

#include "engine/base/parallel.h"

namespace fieldscope::unwrap {
namespace {

constexpr Index grain = 1 << 16;

int label_of(float component) { return std::isnan(component) ? 0 : static_cast<int>(component); }

/// The commonest sum of a triplet's phases. Each pair may have a reference of its own, so it need not be whole cycles.
float commonest_sum(const HostArray<float>& sums) {
  std::vector<float> sample;
  std::complex<double> phasor;
  for (std::size_t i = 0; i < sums.size(); i += sums.size() >> 18 | 1) {
    if (!std::isnan(sums[i])) phasor += std::polar(1.0F, sample.emplace_back(sums[i]));
  }
  const auto fraction = static_cast<float>(std::arg(phasor));
  std::map<float, Index> counts{{0.0F, 0}};
  for (const float sum : sample) ++counts[std::rint((sum - fraction) / cycle)];
  return fraction + cycle * std::ranges::max_element(counts, {}, [](const auto& count) { return count.second; })->first;
}

using Component = std::pair<std::size_t, int>;

/// What the triplets say about one component.
struct Testimony {
  std::map<int, Index> closed_by_shift;
  std::map<int, int> triplets_for_shift;
  Index pixels = 0;
};

std::map<Component, Testimony> hear(const std::vector<Closure>& closures) {
  std::map<Component, Testimony> testimonies;
  for (const Closure& closure : closures) {
    std::map<Component, std::map<int, Index>> closed;
    for (const auto& [patch, pixels] : closure.labelled) {
      for (std::size_t side = 0; side < 3; ++side)
        closed[{closure.triplet.pairs[side], patch.components[side]}][-closure.triplet.signs[side] * patch.cycles] +=
            pixels;
    }
    for (const auto& [component, by_shift] : closed) {
      Testimony& testimony = testimonies[component];
      for (const auto& [shift, pixels] : by_shift) {
        testimony.closed_by_shift[shift] += pixels;
        testimony.pixels += pixels;
      }
      ++testimony.triplets_for_shift[std::ranges::max_element(by_shift, {}, [](const auto& entry) {
                                       return entry.second;
                                     })->first];
    }
  }
  return testimonies;
}

/// By falling gain in closed pixels.
std::multimap<Index, Correction, std::greater<>> proposals_from(const std::vector<Closure>& closures) {
  std::multimap<Index, Correction, std::greater<>> proposals;
  for (auto& [component, testimony] : hear(closures)) {
    const Index closed_now = testimony.closed_by_shift[0];
    for (const auto& [shift, closed] : testimony.closed_by_shift) {
      if (shift != 0 && 2 * closed > testimony.pixels && testimony.triplets_for_shift[shift] >= 2)
        proposals.emplace(closed - closed_now, Correction{component.first, component.second, shift});
    }
  }
  return proposals;
}

void shift_patches(Closure& closure, std::size_t side, const Correction& correction) {
  std::map<Closure::Patch, Index> shifted;
  for (const auto& [patch, pixels] : closure.labelled) {
    const int change =
        patch.components[side] == correction.component ? closure.triplet.signs[side] * correction.cycles : 0;
    shifted[{patch.components, patch.cycles + change}] += pixels;
  }
  closure.labelled = std::move(shifted);
}

}  // namespace

Index Closure::pixels() const {
  Index sum = 0;
  for (const auto& [patch, count] : labelled) sum += count;
  return sum;
}

Index Closure::missed_pixels() const {
  Index sum = 0;
  for (const auto& [patch, count] : labelled) sum += patch.cycles == 0 ? 0 : count;
  return sum;
}

std::vector<Triplet> triplets_of(std::span<const std::optional<Dates>> pairs) {
  struct Side {
    std::size_t pair;
    int sign;
  };
  std::map<Dates, Side> sides;  // from the earlier date to the later
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const std::optional<Dates>& dates = pairs[i];
    if (dates)
      sides[{std::min(dates->first, dates->second), std::max(dates->first, dates->second)}] = {
          i, dates->first < dates->second ? 1 : -1};
  }
  std::vector<Triplet> triplets;
  for (const auto& [early, first] : sides) {
    for (auto late = sides.lower_bound({early.second, ""}); late != sides.end() && late->first.first == early.second;
         ++late) {
      const auto whole = sides.find({early.first, late->first.second});
      if (whole != sides.end())
        triplets.push_back({{first.pair, late->second.pair, whole->second.pair},
                            {first.sign, late->second.sign, -whole->second.sign}});
    }
  }
  return triplets;
}

Closure measure_closure(const Triplet& triplet, std::span<const UnwrappedPair, 3> pairs, std::span<float> misses) {
  HostArray<float> sums(misses.size());
  parallel_for(
      sums.size(),
      [&](std::size_t i) {
        sums[i] = 0;
        unrolled<3>([&](int side) { sums[i] += static_cast<float>(triplet.signs[side]) * pairs[side].phase[i]; });
      },
      grain);
  const float commonest = commonest_sum(sums);

  std::map<Closure::Patch, Index> patches;
  std::mutex mutex;
  parallel_ranges(std::ssize(sums), grain, [&](Index first, Index end) {
    std::map<Closure::Patch, Index> part;
    auto last = part.end();
    for (Index i = first; i < end; ++i) {
      if (std::isnan(sums[i])) continue;
      const Closure::Patch patch{
          {label_of(pairs[0].components[i]), label_of(pairs[1].components[i]), label_of(pairs[2].components[i])},
          static_cast<int>(std::rint((sums[i] - commonest) / cycle))};
      if (last == part.end() || last->first != patch) last = part.try_emplace(patch).first;
      ++last->second;
      misses[i] = (std::isnan(misses[i]) ? 0 : misses[i]) + (patch.cycles == 0 ? 0.0F : 1.0F);
    }
    const std::scoped_lock lock(mutex);
    for (const auto& [patch, pixels] : part) patches[patch] += pixels;
  });

  std::erase_if(patches, [](const auto& entry) { return std::ranges::count(entry.first.components, 0) > 0; });
  return {triplet, std::move(patches)};
}

std::vector<Correction> find_corrections(std::vector<Closure> closures, std::span<const Correction> made) {
  std::map<Component, int> shifts;
  for (const Correction& correction : made) shifts[{correction.pair, correction.component}] -= correction.cycles;
  // Each round closes more pixels than it opens, so this ends.
  for (auto proposals = proposals_from(closures); !proposals.empty(); proposals = proposals_from(closures)) {
    // Two pairs of a triplet could be blamed for the same pixels, so the second is heard again first.
    std::set<std::size_t> outdated;
    for (const auto& [gain, correction] : proposals) {
      if (outdated.contains(correction.pair)) continue;
      shifts[{correction.pair, correction.component}] += correction.cycles;
      for (Closure& closure : closures) {
        const auto& members = closure.triplet.pairs;
        const auto side = static_cast<std::size_t>(std::ranges::find(members, correction.pair) - members.begin());
        if (side == members.size()) continue;
        shift_patches(closure, side, correction);
        outdated.insert({members[(side + 1) % 3], members[(side + 2) % 3]});
      }
    }
  }
  std::vector<Correction> corrections;
  for (const auto& [component, cycles] : shifts) {
    if (cycles != 0) corrections.push_back({component.first, component.second, cycles});
  }
  return corrections;
}

void apply_corrections(std::span<const Correction> corrections, Extent extent, UnwrappedPair& pair) {
  constexpr int unreached = std::numeric_limits<int>::min();
  std::map<int, int> cycles_of;
  for (const Correction& correction : corrections) cycles_of[correction.component] += correction.cycles;
  HostArray<int> cycles(extent.size());
  parallel_for(
      extent.size(),
      [&](Index i) {
        const auto found = cycles_of.find(label_of(pair.components[i]));
        const int own = found == cycles_of.end() ? 0 : found->second;
        cycles[i] = std::isnan(pair.components[i]) ? unreached : own;
      },
      grain);

  std::deque<Index> front;
  const auto spread_from = [&](Index i) {
    const Pixel pixel = extent.pixel(i);
    for (const Pixel next : {pixel.moved(0, 1), pixel.moved(0, -1), pixel.moved(1, 0), pixel.moved(-1, 0)}) {
      if (extent.contains(next) && cycles[extent.index(next)] == unreached)
        cycles[front.emplace_back(extent.index(next))] = cycles[i];
    }
  };
  for (Index i = 0; i < extent.size(); ++i) {
    if (!std::isnan(pair.components[i])) spread_from(i);
  }
  for (; !front.empty(); front.pop_front()) spread_from(front.front());
  parallel_for(extent.size(), [&](Index i) { pair.phase[i] += cycle * static_cast<float>(cycles[i]); }, grain);
}

}  // namespace fieldscope::unwrap

#pragma once

#include <functional>

#include "engine/unwrap/method/ballot.h"
#include "engine/unwrap/method/region_map.h"

namespace fieldscope::unwrap {

/// Merges regions into groups by the votes on their borders, in Boruvka's rounds on a union-find that carries cycles.
class Merger {
 public:
  /// Each pixel edge between two regions casts a vote. The arguments must outlive the merger.
  Merger(const Signal& signal, const Buffer<Guide>& guide, const Growth& growth);

  RegionMap map() const;
  Index regions() const { return static_cast<Index>(links_.size()); }
  const Executor& executor() const { return links_.executor(); }

  /// Each group joins its best neighbour, if their border scores over `least_score`, or if both have `forced_size`
  /// pixels. Tells whether any did.
  bool merge(float least_score, int forced_size = std::numeric_limits<int>::max());

  /// Adds votes between the present groups, on about `proposals` new proposals. `cast` may be called again.
  void add_votes(Index proposals, const std::function<void(const Ballot&)>& cast);

  /// Shifts each group by the cycles given for its root.
  void shift_groups(const Buffer<int>& cycles);

 private:
  const Signal& signal_;
  const Buffer<Guide>& guide_;
  const Growth& growth_;
  Buffer<Link> links_;
  Buffer<int> group_sizes_;
  Buffer<Border> borders_;
  Buffer<Proposal> proposals_;
  Index proposal_count_ = 0;
};

}  // namespace fieldscope::unwrap

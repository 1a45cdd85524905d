#pragma once

#include "engine/io/archive.h"
#include "engine/piv/results/flow.h"

namespace fieldscope::piv {

/// The mean and the Reynolds stresses of a series. Replaced vectors do not count. The sums are integers, so the parts
/// of a series add up to the same bits as the whole, and a large mean costs the stresses no digits.
class Statistics {
 public:
  explicit Statistics(const Lattice& lattice) : lattice_(lattice), sums_(lattice.extent.size()) {}

  void add(std::span<const Node> nodes);
  /// `scale` is the velocity for a shift of one voxel.
  LatticeData result(double scale) const;

  void save(Archive& checkpoint) const { checkpoint.put("statistics", sums_); }
  void add_saved(const Archive& checkpoint);

 private:
  struct Sums {
    std::int64_t count = 0;
    std::array<std::int64_t, 3> shift{};
    std::array<__int128_t, 6> products{};

    void operator+=(const Sums& other);
  };

  Lattice lattice_;
  std::vector<Sums> sums_;
};

}  // namespace fieldscope::piv

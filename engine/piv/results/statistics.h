#pragma once

#include "engine/io/archive.h"
#include "engine/piv/results/flow.h"

namespace fieldscope::piv {

/// The mean and the Reynolds stresses of a series, by Welford's method. Replaced vectors do not count.
class Statistics {
 public:
  explicit Statistics(const Lattice& lattice) : lattice_(lattice), sums_(lattice.extent.size()) {}

  void add(std::span<const Node> nodes, double scale);
  LatticeData result() const;

  void save(Archive& checkpoint) const { checkpoint.put("statistics", sums_); }
  void restore(const Archive& checkpoint) { sums_ = checkpoint.get<Sums>("statistics", sums_.size()); }

 private:
  struct Sums {
    double count = 0;
    Point3 mean;
    std::array<double, 6> products{};
  };

  Lattice lattice_;
  std::vector<Sums> sums_;
};

}  // namespace fieldscope::piv

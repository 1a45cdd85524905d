#pragma once

#include "engine/plasma/results/columns.h"
#include "engine/plasma/results/reading.h"
#include "engine/run/plot.h"

namespace fieldscope::plasma {

/// The energies and angles at which the walls have absorbed particles since the averages began.
class Impacts {
 public:
  Impacts(const Setup& setup, const Plasma& plasma);

  bool empty() const { return pairs_.empty(); }
  // The distributions of each species on each wall, whose integrals are 1.
  Columns by_energy() const;
  Columns by_angle() const;
  /// Of ions only, and without the empty bins.
  Columns by_both() const;
  Plot ion_plot() const;
  /// The largest share of a distribution that lies above its bins.
  double share_above_top() const;

 private:
  struct Pair {
    std::string species;
    std::string wall;
    bool of_ions;
    std::vector<Word> counts;
    double total = 0;

    double share(int first_energy, int energies, int first_angle, int angles) const;
  };

  EnergyBins bins_;
  std::vector<Pair> pairs_;
};

}  // namespace fieldscope::plasma

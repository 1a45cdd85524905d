#pragma once

#include "engine/plasma/results/reading.h"
#include "engine/run/plot.h"
#include "engine/run/result_folder.h"

namespace fieldscope::plasma {

/// history.csv, and the plots against time.
class History {
 public:
  /// `setup` must outlive it.
  explicit History(const Setup& setup);

  /// `potentials` are those of the probes.
  void add(const Reading& reading, std::span<const double> potentials, ResultFolder& results);
  std::vector<Plot> plots() const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  const Setup& setup_;
  Plot counts_{"Particles", "Time (s)", "Simulated particles"};
  Plot energies_{.title = "Energies", .x_label = "Time (s)", .y_label = "Energy (J)", .logarithmic_y = true};
  Plot currents_{"Currents", "Time (s)", "Current through the wire (A)"};
  Plot potentials_{"Probes", "Time (s)", "Potential (V)"};
  std::optional<Reading> last_;
};

}  // namespace fieldscope::plasma

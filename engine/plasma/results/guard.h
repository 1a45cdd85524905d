#pragma once

#include <map>

#include "engine/plasma/method/plasma.h"
#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

/// Watches during a run whether the grid and the time step still resolve the plasma.
class Guard {
 public:
  /// What the set-up has warned of is not repeated. Both arguments must outlive it.
  Guard(const Setup& setup, Log& log);

  /// The nodes that are pooled, so that noise raises no alarm.
  Index2 block() const;
  /// Warns of each shortfall once, and again when it has doubled. Throws a RunError if the run has become unstable.
  void check(const Plasma& plasma, const Survey& blocks);

 private:
  std::string densest_place(const std::vector<std::vector<Outlook>>& places) const;
  void watch_counts(const Plasma& plasma, const Survey& blocks);

  const Setup& setup_;
  Log& log_;
  std::map<std::string, double> reported_;
  std::vector<double> most_particles_;  ///< of each species so far, or NaN once its loss is reported
};

}  // namespace fieldscope::plasma

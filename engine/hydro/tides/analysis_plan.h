#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "engine/hydro/tides/constituents.h"

namespace fieldscope::hydro {

/// What a harmonic analysis fits, and when it samples the flow. Only `end` and `resolved` depend on the end of the run.
struct AnalysisPlan {
  std::vector<Constituent> candidates;  ///< the most important first; none if there is no analysis
  std::vector<Constituent> resolved;    ///< those that the whole record separates
  std::optional<Date> date;             ///< at t = 0
  double start = 0;
  double end = 0;
  double interval = 1;
  double dry_depth = 0;  ///< a cell that is ever as shallow has no fit of its level

  /// The unknowns of a fit: the mean, and two for each candidate.
  std::size_t terms() const { return 1 + 2 * candidates.size(); }
  double time_of(std::size_t sample) const { return start + static_cast<double>(sample) * interval; }
  std::size_t samples() const;

  /// Rayleigh's criterion: those that, in so many samples, gain a whole cycle on the mean and on each one kept before.
  std::vector<Constituent> separable(const std::vector<Constituent>& constituents, std::size_t count) const;
};

AnalysisPlan plan_analysis(std::vector<Constituent> candidates, std::optional<Date> date, double start, double end);

}  // namespace fieldscope::hydro

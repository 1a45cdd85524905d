#include "engine/hydro/tides/analysis_plan.h"

#include <algorithm>
#include <cmath>

#include "engine/base/angles.h"

namespace fieldscope::hydro {

std::size_t AnalysisPlan::samples() const {
  if (candidates.empty() || end < start) return 0;
  const auto last = static_cast<std::size_t>(std::llround((end - start) / interval));
  return time_of(last) <= end ? last + 1 : last;
}

std::vector<Constituent> AnalysisPlan::separable(const std::vector<Constituent>& constituents,
                                                 std::size_t count) const {
  // A little less than a cycle, for windows given in round numbers.
  const double least_gap = 0.98 * full_turn / (static_cast<double>(count) * interval);
  std::vector<Constituent> kept;
  for (const Constituent& constituent : constituents) {
    const auto is_apart = [&](double speed) { return std::abs(speed - constituent.speed) >= least_gap; };
    if (is_apart(0) && std::ranges::all_of(kept, is_apart, &Constituent::speed)) kept.push_back(constituent);
  }
  return kept;
}

AnalysisPlan plan_analysis(std::vector<Constituent> candidates, std::optional<Date> date, double start, double end) {
  constexpr double longest_interval = 900;
  constexpr double samples_per_period = 16;
  AnalysisPlan plan{
      .candidates = std::move(candidates), .date = date, .start = start, .end = end, .interval = longest_interval};
  for (const Constituent& candidate : plan.candidates)
    plan.interval = std::min(plan.interval, candidate.period() / samples_per_period);
  plan.resolved = plan.separable(plan.candidates, plan.samples());
  return plan;
}

}  // namespace fieldscope::hydro

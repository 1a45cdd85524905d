#include "engine/hydro/setup/assessment.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/io/series_table.h"

namespace fieldscope::hydro {
namespace {

std::vector<Constituent> candidates_for(const HarmonicSettings& settings, const Setup& setup) {
  std::vector<Constituent> forced;
  forced.reserve(setup.tides.size());
  for (const TidalConstant& tide : setup.tides) forced.push_back(tide.constituent);
  std::vector<Constituent> candidates;
  for (const std::string& name : listed_names(settings.constituents)) {
    const auto own = std::ranges::find(forced, name, &Constituent::name);
    const Constituent constituent = own == forced.end() ? constituent_named(name) : *own;
    if (std::ranges::count(candidates, constituent.name, &Constituent::name) == 0) candidates.push_back(constituent);
  }
  if (!candidates.empty()) return candidates;
  for (const Constituent& overtide : overtides_of(forced)) {
    if (std::ranges::count(forced, overtide.name, &Constituent::name) == 0) forced.push_back(overtide);
  }
  return forced;
}

void describe(const AnalysisPlan& plan, std::vector<LogEntry>& notes) {
  std::vector<std::string> kept;
  std::vector<std::string> lost;
  for (const Constituent& candidate : plan.candidates)
    (std::ranges::count(plan.resolved, candidate) > 0 ? kept : lost).push_back(candidate.name);
  if (kept.empty()) {
    notes.push_back(
        {Severity::warning,
         fmt::format(
             "There is no harmonic analysis: for {} it needs the flow from {:.6g} s (harmonics.start) to {:.6g} s.",
             lost.front(), plan.start, plan.start + plan.candidates.front().period())});
    return;
  }
  notes.push_back({Severity::note, fmt::format("The harmonic analysis fits {} from {:.6g} to {:.6g} s.", joined(kept),
                                               plan.start, plan.end)});
  if (lost.empty()) return;
  notes.push_back(
      {Severity::warning,
       fmt::format("The record is too short to separate {} from these, which take up their share.", joined(lost))});
}

/// Of the constituents that the run has, if it has any, and about its still level.
Series predicted_levels(const Settings& settings, const std::filesystem::path& file, const Setup& setup) {
  TideTable table = read_tide_table(file);
  if (!table.is_uniform()) throw InputError(file.string() + " must hold the constants of one place, without positions");
  std::erase_if(table.constants, [&](const TidalConstant& constant) {
    return !setup.tides.empty() &&
           std::ranges::count(setup.tides, constant.constituent, &TidalConstant::constituent) == 0 &&
           std::ranges::count(setup.analysis.candidates, constant.constituent) == 0;
  });
  if (table.constants.empty()) throw InputError(file.string() + " has none of the run's constituents");
  constexpr double interval = 600;
  std::vector<double> times(static_cast<std::size_t>(settings.end_time / interval) + 1);
  for (std::size_t i = 0; i < times.size(); ++i) times[i] = static_cast<double>(i) * interval;
  const std::vector<double> levels = predict_tide(table.constants, settings.start, times);
  Series series;
  for (std::size_t i = 0; i < times.size(); ++i)
    series.push_back({times[i], levels[i] + settings.initial_level.value_or(0)});
  return series;
}

}  // namespace

void lay_analysis(const Settings& settings, Setup& setup) {
  const HarmonicSettings& harmonics = settings.harmonics;
  setup.settled_time =
      std::max(harmonics.start.value_or(setup.model.tide_from() + setup.model.ramp + setup.tidal_cycle()),
               setup.model.start_time());
  if (harmonics.end && *harmonics.end <= setup.settled_time)
    throw InputError(fmt::format("must be after the start of the analysis, at {:.6g} s", setup.settled_time),
                     "harmonics.end");
  if (!harmonics.enabled) return;
  setup.analysis = plan_analysis(candidates_for(harmonics, setup), settings.start, setup.settled_time,
                                 std::min(harmonics.end.value_or(settings.end_time), settings.end_time));
  // A flat that has run dry keeps a film of water, which does not follow the tide.
  const double film = setup.tides.empty() ? 0 : 0.05 * std::abs(setup.tides.front().amplitude);
  setup.analysis.dry_depth = std::max({film, 2 * settings.numerics.dry_depth, settings.output.thresholds.wet_depth});
  if (!setup.analysis.candidates.empty()) describe(setup.analysis, setup.notes);
}

void lay_observation(const Settings& settings, const ObservationSettings& observation, const std::string& key,
                     Setup& setup) {
  const auto gauge =
      static_cast<std::size_t>(std::ranges::find(setup.gauges, observation.gauge, &Gauge::name) - setup.gauges.begin());
  if (gauge == setup.gauges.size())
    throw InputError(fmt::format("there is no gauge named '{}'", observation.gauge), key + ".gauge");
  if (std::ranges::count(setup.observations, gauge, &Observation::gauge) > 0)
    throw InputError("an earlier observation is of the same gauge", key + ".gauge");

  Series levels = blaming(key + ".file", [&] {
    return holds_constants(observation.file)
               ? predicted_levels(settings, observation.file, setup)
               : read_series(observation.file, "m", "level", settings.start, fieldscope::Gaps::skip);
  });
  std::erase_if(levels, [&](SeriesPoint point) {
    return point.time < setup.model.start_time() || point.time > settings.end_time;
  });
  for (SeriesPoint& point : levels) point.value += observation.offset;
  if (levels.empty() || levels.back().time < setup.settled_time) {
    setup.notes.push_back(
        {Severity::warning, fmt::format("Gauge {} gets no scores: it has no observations between {:.6g} s and the end.",
                                        observation.gauge, setup.settled_time)});
  }
  setup.observations.push_back({gauge, std::move(levels)});
}

}  // namespace fieldscope::hydro

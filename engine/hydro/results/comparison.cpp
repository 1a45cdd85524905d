#include "engine/hydro/results/comparison.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/hydro/results/skill.h"
#include "engine/io/csv.h"
#include "engine/io/files.h"

namespace fieldscope::hydro {
namespace {

std::string array_name(std::size_t observation) { return fmt::format("comparison/{}", observation); }

}  // namespace

Comparison::Comparison(const Setup& setup) : setup_(setup), modelled_(setup.observations.size()) {
  for (const Observation& observation : setup.observations)
    plots_.push_back(
        {"Gauge " + setup.gauges[observation.gauge].name, "Time (s)", "Level (m)", {}, {{"Model"}, {"Observed"}}});
}

void Comparison::extend_to(double time, const std::function<double(std::size_t, double)>& level_at) {
  for (std::size_t i = 0; i < modelled_.size(); ++i) {
    const auto& [gauge, levels] = setup_.observations[i];
    for (std::size_t next = modelled_[i].size(); next < levels.size() && levels[next].time <= time; ++next) {
      modelled_[i].push_back(level_at(gauge, levels[next].time));
      plots_[i].append(levels[next].time, std::array{modelled_[i].back(), levels[next].value});
    }
  }
}

Value Comparison::write_scores(ResultFolder& results) const {
  std::string text = "name,count,bias,rms_error,correlation,willmott\n";
  Value::Table scores;
  for (std::size_t i = 0; i < modelled_.size(); ++i) {
    const auto& [gauge, levels] = setup_.observations[i];
    std::vector<double> observed;
    for (std::size_t point = 0; point < modelled_[i].size(); ++point) {
      if (levels[point].time >= setup_.settled_time) observed.push_back(levels[point].value);
    }
    const Skill skill = skill_of(std::span(modelled_[i]).last(observed.size()), observed);
    const Value::Table row{{"count", skill.count},
                           {"bias", skill.bias},
                           {"rms_error", skill.rms_error},
                           {"correlation", skill.correlation},
                           {"willmott", skill.willmott}};
    text += csv_text(setup_.gauges[gauge].name);
    for (const auto& [name, score] : row) text += "," + csv_number(score.number(), 8);
    text += '\n';
    scores.emplace_back(setup_.gauges[gauge].name, row);
  }
  write_file(results.claim("skill.csv"), text);
  return scores;
}

void Comparison::save(Archive& checkpoint) const {
  for (std::size_t i = 0; i < modelled_.size(); ++i) checkpoint.put(array_name(i), modelled_[i]);
}

void Comparison::restore(const Archive& checkpoint, std::span<const Plot> stored_plots) {
  for (std::size_t i = 0; i < modelled_.size(); ++i) {
    modelled_[i] = checkpoint.get<double>(array_name(i));
    // The last step may have passed what is now the end.
    modelled_[i].resize(std::min(modelled_[i].size(), setup_.observations[i].levels.size()));
    plots_[i].continue_from(stored_plots);
  }
}

}  // namespace fieldscope::hydro

#include "engine/hydro/results/layer_series.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "engine/io/csv.h"

namespace fieldscope::hydro {

LayerSeries::LayerSeries(const Setup& setup, const ShallowWater& flow, Schedule schedule)
    : setup_(setup),
      layering_(setup.model.layering),
      flow_(flow),
      schedule_(schedule),
      initial_(flow.layers()->budgets()) {
  if (setup.gauges.empty()) return;
  for (const Tracer& tracer : layering_.tracers) {
    Plot plot{tracer.name, "Time (s)",
              tracer.unit.empty() ? tracer.name : fmt::format("{} ({})", tracer.name, tracer.unit)};
    for (const Gauge& gauge : setup.gauges)
      plot.curves.insert(plot.curves.end(), {{gauge.name + ", surface"}, {gauge.name + ", bed"}});
    plots_.push_back(std::move(plot));
  }
}

double LayerSeries::next_profiles() const { return setup_.gauges.empty() ? INFINITY : schedule_.next(); }

std::string LayerSeries::profile_rows(std::size_t gauge, std::span<const double> profiles) const {
  const double depth = profiles.front();
  const std::size_t layers = layering_.shares.size();
  double bottom = setup_.model.bed[setup_.model.gauge_cells[gauge]];
  std::string text;
  for (std::size_t layer = 0; layer < layers; ++layer) {
    const double thickness = layering_.shares[layer] * depth;
    text += fmt::format("{},{},{},{}", csv_number(profiles_time_), csv_text(setup_.gauges[gauge].name), layer + 1,
                        csv_number(bottom + thickness / 2, 7));
    for (std::size_t at = 1 + layer; at < profiles.size(); at += layers)
      text += "," + csv_number(depth > setup_.model.thresholds.wet_depth ? profiles[at] : NAN, 7);
    text += '\n';
    bottom += thickness;
  }
  return text;
}

void LayerSeries::record_profiles(ResultFolder& results) {
  schedule_.last = schedule_.next();
  const double before = std::exchange(profiles_time_, flow_.clock().time);
  if (before == profiles_time_) return;
  std::string text;
  if (before < 0) {
    text = "time,name,layer,z,u,v";
    for (const Tracer& tracer : layering_.tracers) text += "," + csv_text(tracer.key);
    text += '\n';
  }
  const std::vector all = flow_.layers()->gauge_profiles();
  const std::size_t size = all.size() / setup_.gauges.size();
  const std::size_t layers = layering_.shares.size();
  std::vector<std::vector<double>> ends(plots_.size());
  for (std::size_t gauge = 0; gauge < setup_.gauges.size(); ++gauge) {
    const std::span profiles = std::span(all).subspan(gauge * size, size);
    text += profile_rows(gauge, profiles);
    for (std::size_t tracer = 0; tracer < ends.size(); ++tracer) {
      const std::span values = profiles.last((ends.size() - tracer) * layers).first(layers);
      for (const double value : {values.back(), values.front()})
        ends[tracer].push_back(profiles.front() > setup_.model.thresholds.wet_depth ? value : NAN);
    }
  }
  for (std::size_t tracer = 0; tracer < ends.size(); ++tracer) plots_[tracer].append(profiles_time_, ends[tracer]);
  results.append("gauge_layers.csv", text);
}

void LayerSeries::record_budgets(ResultFolder& results) {
  const double before = std::exchange(budgets_time_, flow_.clock().time);
  if (initial_.empty() || before == budgets_time_) return;
  std::string text;
  if (before < 0) {
    text = "time";
    for (const Tracer& tracer : layering_.tracers) {
      for (const char* part : {"_content", "_inflow", "_error"}) text += "," + csv_text(tracer.key + part);
    }
    text += '\n';
  }
  text += csv_number(budgets_time_);
  for (std::size_t tracer = 0; const auto [content, inflow] : flow_.layers()->budgets()) {
    for (const double value : {content, inflow, content - initial_[tracer++].content - inflow})
      text += "," + csv_number(value);
  }
  results.append("tracer_budget.csv", text + '\n');
}

Value LayerSeries::figures() const {
  Value::Table tracers;
  for (std::size_t tracer = 0; const auto [content, inflow] : flow_.layers()->budgets()) {
    const double initial = initial_[tracer].content;
    const double largest = std::max({std::abs(initial), std::abs(content), std::abs(inflow)});
    tracers.emplace_back(layering_.tracers[tracer++].key,
                         Value::Table{{"initial", initial},
                                      {"final", content},
                                      {"net_inflow", inflow},
                                      {"relative_error", largest > 0 ? (content - initial - inflow) / largest : 0}});
  }
  return Value::Table{{"count", layering_.count()}, {"steps", flow_.clock().rounds}, {"tracers", std::move(tracers)}};
}

void LayerSeries::save(Archive& checkpoint) const {
  checkpoint.put("layers/times", std::vector{schedule_.last, profiles_time_, budgets_time_});
}

void LayerSeries::restore(const Archive& checkpoint, std::span<const Plot> stored_plots) {
  const std::vector times = checkpoint.get<double>("layers/times", 3);
  // Turns that a new interval puts before the last round are gone.
  schedule_.last = times[0];
  if (schedule_.next() < flow_.clock().previous_time) schedule_.last = flow_.clock().previous_time;
  profiles_time_ = times[1];
  budgets_time_ = times[2];
  for (Plot& plot : plots_) plot.continue_from(stored_plots);
}

}  // namespace fieldscope::hydro

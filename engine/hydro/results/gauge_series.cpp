#include "engine/hydro/results/gauge_series.h"

#include <utility>

#include "engine/io/csv.h"

namespace fieldscope::hydro {

GaugeSeries::GaugeSeries(const Setup& setup, Schedule schedule)
    : setup_(setup), schedule_(schedule), before_(setup.gauges.size()), after_(setup.gauges.size()) {
  if (setup.gauges.empty()) return;
  plots_ = {{"Water level", "Time (s)", "Level (m)"},
            {"Depth", "Time (s)", "Depth (m)"},
            {"Speed", "Time (s)", "Speed (m/s)"}};
  for (Plot& plot : plots_) {
    for (const Gauge& gauge : setup.gauges) plot.curves.push_back({gauge.name});
  }
}

GaugeSeries::Rows GaugeSeries::headers() const {
  Rows rows{"time", "time"};
  for (const Gauge& gauge : setup_.gauges) {
    rows.levels += "," + csv_text(gauge.name);
    for (const char* quantity : {"_depth", "_u", "_v"}) rows.flows += "," + csv_text(gauge.name + quantity);
  }
  return {rows.levels + '\n', rows.flows + '\n'};
}

void GaugeSeries::add(const GaugeRecords& records, ResultFolder& results) {
  if (setup_.gauges.empty()) return;
  Rows rows = schedule_.last < 0 ? headers() : Rows{};
  if (schedule_.last >= 0) add_rows_within_last_step(rows);  // a resumed run may end later than it did
  auto states = records.states.begin();
  for (const double time : records.times) {
    step_.previous_time = std::exchange(step_.time, time);
    before_.swap(after_);
    after_.assign(states, states + std::ssize(before_));
    states += std::ssize(before_);
    add_rows_within_last_step(rows);
  }
  results.append("gauges.csv", rows.levels);
  results.append("gauge_flow.csv", rows.flows);
}

void GaugeSeries::add_rows_within_last_step(Rows& rows) {
  while (schedule_.next() <= step_.time) {
    const double time = schedule_.last = schedule_.next();
    std::vector<double> levels;
    std::vector<double> depths;
    std::vector<double> speeds;
    rows.levels += csv_number(time);
    rows.flows += csv_number(time);
    for (std::size_t gauge = 0; gauge < after_.size(); ++gauge) {
      const Conserved<double> state = between(before_[gauge], after_[gauge], step_.weight(time));
      const Water<double> water = water_of(state, setup_.model.bed[setup_.model.gauge_cells[gauge]]);
      const Point velocity = water.depth > setup_.model.thresholds.wet_depth ? water.velocity : Point{};
      rows.levels += "," + csv_number(levels.emplace_back(water.level));
      for (const double value : {depths.emplace_back(water.depth), velocity.x, velocity.y})
        rows.flows += "," + csv_number(value);
      speeds.push_back(length(velocity));
    }
    rows.levels += '\n';
    rows.flows += '\n';
    plots_[0].append(time, levels);
    plots_[1].append(time, depths);
    plots_[2].append(time, speeds);
  }
}

void GaugeSeries::save(Archive& checkpoint) const {
  checkpoint.put("gauges/times", std::vector{schedule_.last, step_.previous_time, step_.time});
  checkpoint.put("gauges/before", before_);
  checkpoint.put("gauges/after", after_);
}

void GaugeSeries::restore(const Archive& checkpoint, std::span<const Plot> stored_plots) {
  const std::vector times = checkpoint.get<double>("gauges/times", 3);
  schedule_.last = times[0];
  step_ = {.time = times[2], .previous_time = times[1]};
  before_ = checkpoint.get<Conserved<double>>("gauges/before", before_.size());
  after_ = checkpoint.get<Conserved<double>>("gauges/after", after_.size());
  for (Plot& plot : plots_) plot.continue_from(stored_plots);
}

}  // namespace fieldscope::hydro

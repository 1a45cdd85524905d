#include "engine/hydro/results/gauge_series.h"

#include <cmath>
#include <utility>

#include "engine/io/csv.h"

namespace fieldscope::hydro {
namespace {

/// Fills `row` with the one of that index among rows of its size.
template <class T>
void take_row(const std::vector<T>& rows, std::size_t index, std::vector<T>& row) {
  for (std::size_t i = 0; i < row.size(); ++i) row[i] = rows.at(index * row.size() + i);
}

}  // namespace

GaugeSeries::GaugeSeries(const Setup& setup, Schedule schedule)
    : setup_(setup),
      schedule_(schedule),
      before_{std::vector<Conserved<double>>(setup.gauges.size()), std::vector<double>(setup.model.sections.size())},
      after_(before_),
      comparison_(setup) {
  for (const Section& section : setup.model.sections) section_plot_.curves.push_back({section.name});
  if (setup.gauges.empty()) return;
  gauge_plots_ = {{"Water level", "Time (s)", "Level (m)"},
                  {"Depth", "Time (s)", "Depth (m)"},
                  {"Speed", "Time (s)", "Speed (m/s)"}};
  for (Plot& plot : gauge_plots_) {
    for (const Gauge& gauge : setup.gauges) plot.curves.push_back({gauge.name});
  }
}

std::vector<Plot> GaugeSeries::plots() const {
  std::vector<Plot> all = gauge_plots_;
  if (!section_plot_.curves.empty()) all.push_back(section_plot_);
  all.insert(all.end(), comparison_.plots().begin(), comparison_.plots().end());
  return all;
}

GaugeSeries::Rows GaugeSeries::headers() const {
  Rows rows{"time", "time", "time"};
  for (const Gauge& gauge : setup_.gauges) {
    rows.levels += "," + csv_text(gauge.name);
    for (const char* quantity : {"_depth", "_u", "_v"}) rows.flows += "," + csv_text(gauge.name + quantity);
  }
  for (const Section& section : setup_.model.sections) rows.discharges += "," + csv_text(section.name);
  return {rows.levels + '\n', rows.flows + '\n', rows.discharges + '\n'};
}

void GaugeSeries::add(const GaugeRecords& records, ResultFolder& results) {
  if (after_.states.empty() && after_.discharges.empty()) return;
  Rows rows = schedule_.last < 0 ? headers() : Rows{};
  if (schedule_.last >= 0) add_rows_within_last_step(rows);  // a resumed run may end later than it did
  for (std::size_t step = 0; step < records.times.size(); ++step) {
    step_.previous_time = std::exchange(step_.time, records.times[step]);
    std::swap(before_, after_);
    take_row(records.states, step, after_.states);
    take_row(records.discharges, step, after_.discharges);
    add_rows_within_last_step(rows);
  }
  if (!after_.discharges.empty()) results.append("sections.csv", rows.discharges);
  if (after_.states.empty()) return;
  results.append("gauges.csv", rows.levels);
  results.append("gauge_flow.csv", rows.flows);
}

Water<double> GaugeSeries::water_at(std::size_t gauge, double time) const {
  return water_of(between(before_.states[gauge], after_.states[gauge], step_.weight(time)),
                  setup_.model.bed[setup_.model.gauge_cells[gauge]]);
}

void GaugeSeries::add_rows_within_last_step(Rows& rows) {
  while (schedule_.next() <= step_.time) {
    schedule_.last = schedule_.next();
    if (!after_.states.empty()) add_gauge_rows(schedule_.last, rows);
    if (!after_.discharges.empty()) add_section_row(schedule_.last, rows);
  }
  comparison_.extend_to(step_.time, [&](std::size_t gauge, double time) { return water_at(gauge, time).level; });
}

void GaugeSeries::add_gauge_rows(double time, Rows& rows) {
  std::vector<double> levels;
  std::vector<double> depths;
  std::vector<double> speeds;
  rows.levels += csv_number(time);
  rows.flows += csv_number(time);
  for (std::size_t gauge = 0; gauge < after_.states.size(); ++gauge) {
    const Water<double> water = water_at(gauge, time);
    const Point velocity = water.depth > setup_.model.thresholds.wet_depth ? water.velocity : Point{};
    rows.levels += "," + csv_number(levels.emplace_back(water.level));
    for (const double value : {depths.emplace_back(water.depth), velocity.x, velocity.y})
      rows.flows += "," + csv_number(value);
    speeds.push_back(length(velocity));
  }
  rows.levels += '\n';
  rows.flows += '\n';
  gauge_plots_[0].append(time, levels);
  gauge_plots_[1].append(time, depths);
  gauge_plots_[2].append(time, speeds);
}

void GaugeSeries::add_section_row(double time, Rows& rows) {
  std::vector<double> discharges(after_.discharges.size());
  rows.discharges += csv_number(time);
  for (std::size_t section = 0; section < discharges.size(); ++section) {
    discharges[section] = std::lerp(before_.discharges[section], after_.discharges[section], step_.weight(time));
    rows.discharges += "," + csv_number(discharges[section]);
  }
  rows.discharges += '\n';
  section_plot_.append(time, discharges);
}

void GaugeSeries::save(Archive& checkpoint) const {
  checkpoint.put("gauges/times", std::vector{schedule_.last, step_.previous_time, step_.time});
  checkpoint.put("gauges/before", before_.states);
  checkpoint.put("gauges/after", after_.states);
  checkpoint.put("sections/before", before_.discharges);
  checkpoint.put("sections/after", after_.discharges);
  comparison_.save(checkpoint);
}

void GaugeSeries::restore(const Archive& checkpoint, std::span<const Plot> stored_plots) {
  const std::vector times = checkpoint.get<double>("gauges/times", 3);
  schedule_.last = times[0];
  step_ = {.time = times[2], .previous_time = times[1]};
  const auto load = [&](const std::string& name, Record& record) {
    record.states = checkpoint.get<Conserved<double>>("gauges/" + name, record.states.size());
    record.discharges = checkpoint.get<double>("sections/" + name, record.discharges.size());
  };
  load("before", before_);
  load("after", after_);
  for (Plot& plot : gauge_plots_) plot.continue_from(stored_plots);
  section_plot_.continue_from(stored_plots);
  comparison_.restore(checkpoint, stored_plots);
}

}  // namespace fieldscope::hydro

#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/hydro/method/shallow_water.h"
#include "engine/hydro/results/comparison.h"
#include "engine/hydro/results/schedule.h"
#include "engine/hydro/setup/setup.h"
#include "engine/run/plot.h"
#include "engine/run/result_folder.h"

namespace fieldscope::hydro {

/// Turns the records of gauges and sections, one a step, into rows at even times: gauges.csv, gauge_flow.csv,
/// sections.csv and plots.
class GaugeSeries {
 public:
  GaugeSeries(const Setup& setup, Schedule schedule);

  void add(const GaugeRecords& records, ResultFolder& results);
  std::vector<Plot> plots() const;
  const Comparison& comparison() const { return comparison_; }

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint, std::span<const Plot> stored_plots);

 private:
  struct Rows {
    std::string levels;
    std::string flows;
    std::string discharges;
  };

  struct Record {
    std::vector<Conserved<double>> states;
    std::vector<double> discharges;
  };

  Rows headers() const;
  Water<double> water_at(std::size_t gauge, double time) const;
  void add_rows_within_last_step(Rows& rows);
  void add_gauge_rows(double time, Rows& rows);
  void add_section_row(double time, Rows& rows);

  const Setup& setup_;
  Schedule schedule_;
  Clock step_;  ///< the times of `before_` and `after_`
  Record before_;
  Record after_;
  std::vector<Plot> gauge_plots_;
  Plot section_plot_{"Discharge", "Time (s)", "Discharge (m³/s)"};
  Comparison comparison_;
};

}  // namespace fieldscope::hydro

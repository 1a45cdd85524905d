#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/hydro/method/shallow_water.h"
#include "engine/hydro/results/schedule.h"
#include "engine/hydro/setup/setup.h"
#include "engine/run/plot.h"
#include "engine/run/result_folder.h"

namespace fieldscope::hydro {

/// Turns the gauges' records, one a step, into rows at even times: gauges.csv, gauge_flow.csv and plots.
class GaugeSeries {
 public:
  GaugeSeries(const Setup& setup, Schedule schedule);

  void add(const GaugeRecords& records, ResultFolder& results);
  const std::vector<Plot>& plots() const { return plots_; }

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint, std::span<const Plot> stored_plots);

 private:
  struct Rows {
    std::string levels;
    std::string flows;
  };

  Rows headers() const;
  void add_rows_within_last_step(Rows& rows);

  const Setup& setup_;
  Schedule schedule_;
  Clock step_;  ///< the times of `before_` and `after_`
  std::vector<Conserved<double>> before_;
  std::vector<Conserved<double>> after_;
  std::vector<Plot> plots_;
};

}  // namespace fieldscope::hydro

#pragma once

#include <span>
#include <vector>

#include "engine/hydro/method/shallow_water.h"
#include "engine/hydro/results/schedule.h"
#include "engine/hydro/setup/setup.h"
#include "engine/run/plot.h"
#include "engine/run/result_folder.h"

namespace fieldscope::hydro {

/// What the layers add to a run's tables: gauge_layers.csv, tracer_budget.csv and plots. Each row has the time at which
/// the layers ended a step, the first at or after its turn.
class LayerSeries {
 public:
  /// `flow` has layers, and is still in its initial state.
  LayerSeries(const Setup& setup, const ShallowWater& flow, Schedule schedule);

  /// Infinite without gauges, and after the last.
  double next_profiles() const;
  void record_profiles(ResultFolder& results);
  void record_budgets(ResultFolder& results);
  const std::vector<Plot>& plots() const { return plots_; }
  Value figures() const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint, std::span<const Plot> stored_plots);

 private:
  std::string profile_rows(std::size_t gauge, std::span<const double> profiles) const;

  const Setup& setup_;
  const Layering& layering_;
  const ShallowWater& flow_;
  Schedule schedule_;
  double profiles_time_ = -1;  ///< of the last rows
  double budgets_time_ = -1;
  std::vector<TracerBudget> initial_;
  std::vector<Plot> plots_;  ///< one for each tracer
};

}  // namespace fieldscope::hydro

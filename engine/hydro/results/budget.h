#pragma once

#include <span>
#include <vector>

#include "engine/hydro/method/shallow_water.h"
#include "engine/run/plot.h"
#include "engine/run/result_folder.h"

namespace fieldscope::hydro {

/// The water in the domain against what has crossed its boundaries: budget.csv and a plot.
class Budget {
 public:
  /// `flow` is still in its initial state.
  Budget(const Model& model, const ShallowWater& flow);

  void record(double time, ResultFolder& results);
  Value figures(double time) const;
  const Plot& plot() const { return plot_; }
  void restore(std::span<const Plot> stored_plots) { plot_.continue_from(stored_plots); }

 private:
  struct Balance {
    double volume;
    double inflow = 0;
    double error = 0;
    std::vector<BoundaryFlow> flows;
  };

  Balance balance(double time) const;

  const Model& model_;
  const ShallowWater& flow_;
  double initial_volume_;
  Plot plot_;
};

}  // namespace fieldscope::hydro

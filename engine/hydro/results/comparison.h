#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/hydro/setup/setup.h"
#include "engine/io/archive.h"
#include "engine/run/plot.h"
#include "engine/run/result_folder.h"

namespace fieldscope::hydro {

/// The gauges against their observations, at the times of those: a plot for each, and skill.csv.
class Comparison {
 public:
  explicit Comparison(const Setup& setup);

  /// Takes the observations up to `time` that it has not yet.
  void extend_to(double time, const std::function<double(std::size_t gauge, double time)>& level_at);
  const std::vector<Plot>& plots() const { return plots_; }
  /// Writes skill.csv, and returns the same scores by gauge.
  Value write_scores(ResultFolder& results) const;

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint, std::span<const Plot> stored_plots);

 private:
  const Setup& setup_;
  std::vector<std::vector<double>> modelled_;  ///< for each observation
  std::vector<Plot> plots_;
};

}  // namespace fieldscope::hydro

#pragma once

#include <string>
#include <vector>

#include "engine/hydro/results/harmonic_sums.h"
#include "engine/hydro/setup/setup.h"
#include "engine/run/frame.h"

namespace fieldscope::hydro {

/// The co-tidal maps, the mean level and the residual current. None if the record resolves nothing.
std::vector<Field> harmonic_fields(const AnalysisPlan& plan);

/// A least-squares fit of a mean and some constituents to the flow in every cell. It sums for all candidates, so that
/// a run that is resumed to a later end may resolve more of them.
class HarmonicAnalysis {
 public:
  /// The plan has candidates.
  HarmonicAnalysis(const Executor& exec, const Setup& setup);

  /// Infinite after the last.
  double next_sample() const;
  /// The flow's last step holds `next_sample`.
  void sample(const ShallowWater& flow);
  /// Lends the `harmonic_fields`, as far as the samples up to now resolve them.
  void capture(Frame& frame);

  void save(Archive& checkpoint) const;
  void restore(const Archive& checkpoint);

 private:
  /// Counts the next sample into the normal matrix, and returns its basis.
  std::vector<double> count_sample();
  void fit();

  const Executor& exec_;
  const AnalysisPlan& plan_;
  std::size_t cells_;
  std::size_t samples_ = 0;
  std::vector<double> normal_matrix_;  ///< the same for all cells
  HarmonicSums sums_;
  Frame scratch_;
  Frame::Buffers maps_;  ///< empty while out of date
};

/// The text of harmonics.csv, from the maps.
std::string harmonics_csv(const Setup& setup, const Frame& frame, Log& log);

}  // namespace fieldscope::hydro

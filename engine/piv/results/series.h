#pragma once

#include <deque>
#include <future>

#include "engine/piv/input/setup.h"
#include "engine/piv/results/statistics.h"
#include "engine/run/solver.h"

namespace fieldscope::piv {

/// Collects the pairs of a run, one or many, and writes their files in the background.
class Series {
 public:
  /// The arguments must outlive it.
  Series(const Settings& settings, const Recording& recording, const Geometry& geometry, const RunContext& context);

  /// Those of the recording that this run is to do.
  const Part& pairs() const { return pairs_; }
  std::size_t done() const { return figures_.size(); }
  /// By which the user knows a pair of this run.
  std::size_t number_of(std::size_t pair) const { return recording_.first_number + pairs_.first + pair; }
  /// The velocity for a shift of one voxel.
  double scale() const { return geometry_.voxels.spacing.x / settings_.recording.time_step.value_or(1); }
  /// Takes the pair that the analyser has finished.
  void add(const Analyser& analyser);

  /// The single pair, or else the statistics.
  LatticeData result() const;
  std::vector<Plot> plots() const;

  void save(Archive& checkpoint);
  void restore(const Archive& checkpoint);
  /// Adds the pairs that follow, and returns the names of their files.
  std::vector<std::string> add_saved(const Archive& checkpoint);
  /// Returns the key figures.
  Value write_results();

 private:
  struct Figures {
    double valid_share;
    double replaced_share;
    double correlation;  ///< the mean of the valid vectors
    double mean_shift;   ///< likewise, in voxels
  };

  static Figures figures_of(std::span<const Node> nodes);
  std::string file_of(std::size_t pair) const;
  std::vector<std::string> files_of(Part pairs) const;
  void wait_for_files(std::size_t most_left);
  void write_tables() const;

  const Settings& settings_;
  const Recording& recording_;
  const Geometry& geometry_;
  const RunContext& context_;
  Part pairs_;
  Statistics statistics_;
  std::vector<Figures> figures_;
  std::vector<double> profile_sums_;
  std::vector<Node> last_;
  bool claimed_ = false;
  std::deque<std::future<void>> writing_;
};

}  // namespace fieldscope::piv

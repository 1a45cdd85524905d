#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>

#include "engine/piv/method/fft_correlator.h"
#include "engine/piv/method/first_guess.h"

namespace fieldscope::piv {

/// The windows of each pass, and the memory for them. Throws an InputError if the options do not fit together.
struct AnalysisPlan {
  AnalysisPlan(Device device, Extent3 voxels, std::span<const Projection> projections,
               const ReconstructionOptions& mart, const CorrelationOptions& correlation_options,
               std::size_t memory_limit);

  Bricks bricks;
  ReconstructionOptions reconstruction;
  CorrelationOptions correlation;
  Windows last;
  Windows first;
  int first_reach;  ///< in cells of `first`
  int reach;        ///< the longest shift along an axis that can come out, in voxels
  MemoryPlan memory;
};

/// Takes one pair of cleaned images after another to vectors, a short step at a time.
class Analyser {
 public:
  enum class Stage { reconstructing, correlating, done };

  Analyser(const Executor& exec, const AnalysisPlan& plan, std::span<const Projection> projections);
  Analyser(const Analyser&) = delete;
  Analyser& operator=(const Analyser&) = delete;

  void begin(Exposures<DeviceImage> images);
  void step();
  Stage stage() const { return steps_.empty() ? Stage::done : steps_.front().stage; }
  double fraction() const { return 1 - static_cast<double>(steps_.size()) / static_cast<double>(planned_steps_); }

  /// Such as "MART iteration 2".
  const std::string& last_step() const { return last_step_; }

  /// Of the first exposure, and of the latest pass. Each is null before it has begun.
  const SparseVolume* volume() const { return volumes_.empty() ? nullptr : &volumes_.front(); }
  const VectorField* field() const { return field_ ? &*field_ : nullptr; }

 private:
  struct Step {
    Stage stage;
    std::string name;
    std::function<void()> work;
  };

  std::vector<Sight> sights(std::size_t exposure) const;
  void predict();
  void deform(int bin);

  Executor exec_;
  AnalysisPlan plan_;
  std::vector<double> scales_;
  std::vector<Buffer<Footprint>> footprints_;
  FftCorrelator correlator_;
  Exposures<DeviceImage> images_;
  std::vector<SparseVolume> volumes_;
  std::optional<DenseSlab> second_;
  std::optional<VectorField> field_;
  std::deque<Step> steps_;
  std::string last_step_;
  std::size_t planned_steps_ = 1;
};

}  // namespace fieldscope::piv

#pragma once

#include <deque>
#include <functional>
#include <optional>

#include "engine/unwrap/method/goldstein.h"
#include "engine/unwrap/method/solution.h"

namespace fieldscope::unwrap {

enum class Stage { filtering, growing, merging, bridging, repairing, done };

/// Unwraps one interferogram, a short step at a time. The result does not depend on `ring_by_ring`.
class Unwrapper {
 public:
  /// With `ring_by_ring`, growth takes many steps, for a user to watch.
  Unwrapper(const Executor& exec, const Interferogram& input, const MethodOptions& options, bool ring_by_ring = false);
  Unwrapper(const Unwrapper&) = delete;
  Unwrapper& operator=(const Unwrapper&) = delete;

  Stage stage() const { return steps_.empty() ? Stage::done : steps_.front().stage; }
  double fraction() const { return 1 - static_cast<double>(steps_.size()) / static_cast<double>(planned_steps_); }
  void step();

  const Signal& signal() const { return signal_; }
  /// Null before any region has grown, and again at the end.
  const Merger* merger() const { return merger_ ? &*merger_ : nullptr; }

  /// These are known at the end.
  const Solution& solution() const { return solution_; }
  Index grown_pixels() const { return grown_pixels_; }
  int components() const { return components_.count; }

 private:
  struct Step {
    Stage stage;
    std::function<bool()> work;  ///< tells whether it is to be done again
  };

  void plan(Stage stage, const std::function<void()>& work);
  void plan_repeats(Stage stage, std::function<bool()> work);
  void plan_guide(int side);
  void plan_growth(bool ring_by_ring);
  void plan_rounds(Stage stage, float first_score, float last_score, int rounds);

  Executor exec_;
  MethodOptions options_;
  Signal signal_;
  std::unique_ptr<GoldsteinFilter> filter_;
  Buffer<Complex> one_side_;
  Buffer<Complex> filtered_;
  Buffer<Guide> guide_;
  std::optional<Growth> growth_;
  std::optional<Merger> merger_;
  Components components_;
  Solution solution_;
  Index grown_pixels_ = 0;
  std::deque<Step> steps_;
  std::size_t planned_steps_ = 0;
};

}  // namespace fieldscope::unwrap

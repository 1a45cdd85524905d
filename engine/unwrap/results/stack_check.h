#pragma once

#include "engine/unwrap/results/pair_writer.h"

namespace fieldscope::unwrap {

std::vector<Triplet> triplets_of(const Stack& stack);
Plot closure_plot(std::span<const Closure> before, std::span<const Closure> after);

/// Checks the written pairs of a stack against one another, a short step at a time: it measures the closure of each
/// triplet, corrects components, and measures again.
class StackCheck {
 public:
  /// `earlier` are the corrections that the files hold already.
  StackCheck(const Stack& stack, bool correct, PairWriter& writer, std::vector<Correction> earlier);

  bool done() const { return next_ == triplets_.size() && pending_.empty() && !first_pass_; }
  double fraction() const;

  const std::vector<Correction>& corrections() const { return corrections_; }
  /// `last_pair` is the frame that shows the stack's last pair.
  void step(Frame& last_pair);

  /// When it is done: writes the map and the tables, adds the map to `shown`, and returns the key figures.
  Value write(const RunContext& context, Frame& shown) const;
  Plot plot() const { return closure_plot(before_, after_); }

 private:
  /// The first pass sees a pair as it was before any correction, also in a resumed run.
  UnwrappedPair read(std::size_t pair) const;
  void end_first_pass();
  void correct_next_pair(Frame& last_pair);

  const Stack& stack_;
  bool correct_;
  PairWriter& writer_;
  std::vector<Triplet> triplets_;
  std::size_t next_ = 0;
  bool first_pass_ = true;
  std::vector<Closure> before_;
  std::vector<Closure> after_;
  std::vector<Correction> pending_;
  std::vector<Correction> corrections_;
  std::vector<float> misses_;
};

}  // namespace fieldscope::unwrap

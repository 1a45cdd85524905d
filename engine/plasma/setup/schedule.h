#pragma once

#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

/// The steps at which something is recorded. Averages over more than a period span whole ones, if need be by a later
/// end.
struct Schedule {
  explicit Schedule(const Setup& setup);

  /// For a run that resumes at step `now`, whose averages may have `begun`. It cannot go back for samples.
  void resume_at(std::int64_t now, std::optional<std::int64_t> begun);

  /// The first after `step`.
  std::int64_t next_frame(std::int64_t step) const;
  std::int64_t next_row(std::int64_t step) const { return std::min((step / row_every + 1) * row_every, last); }

  std::int64_t last;
  std::int64_t frames;
  std::int64_t row_every = 1;
  std::int64_t averaged_from = 0;
  int sample_every = 1;
  double period;  ///< in steps, or zero

 private:
  void end_on_a_period();

  std::int64_t asked_end_;
  bool start_is_given_;
};

}  // namespace fieldscope::plasma

#pragma once

#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

/// The steps at which something is recorded.
struct Schedule {
  explicit Schedule(const Setup& setup);

  /// The first after `step`.
  std::int64_t next_frame(std::int64_t step) const;
  std::int64_t next_row(std::int64_t step) const { return std::min((step / row_every + 1) * row_every, last); }

  std::int64_t last;
  std::int64_t frames;
  std::int64_t row_every = 1;
  std::int64_t averaged_from = 0;
  int sample_every = 1;
};

}  // namespace fieldscope::plasma

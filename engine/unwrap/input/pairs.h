#pragma once

#include <vector>

#include "engine/unwrap/input/dates.h"
#include "engine/unwrap/input/source.h"

namespace fieldscope::unwrap {

/// The files of one interferogram.
struct Pair {
  Source signal;                    ///< the interferogram, or the reference image
  std::optional<Source> secondary;  ///< the other image
  std::optional<Source> coherence;
  std::optional<Source> mask;
  std::optional<Dates> dates;
  std::string name;  ///< unique in the stack
};

/// Opens all files, and gives each interferogram its coherence, its mask and its name.
std::vector<Pair> open_pairs(const InputSettings& settings);

}  // namespace fieldscope::unwrap

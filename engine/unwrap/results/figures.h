#pragma once

#include <span>
#include <string>

#include "engine/base/value.h"
#include "engine/run/plot.h"
#include "engine/unwrap/input/stack.h"
#include "engine/unwrap/method/unwrapper.h"

namespace fieldscope::unwrap {

/// The key figures of a pair. Checkpoints hold them as they are.
struct Figures {
  Index valid_pixels = 0;
  Index residues = 0;
  Index grown_pixels = 0;
  Index labelled_pixels = 0;
  Index components = 0;
  Index displacement_files = 0;  ///< 1, or 0 without a wavelength or a reference

  double share(Index pixels) const {
    return static_cast<double>(pixels) / static_cast<double>(std::max<Index>(valid_pixels, 1));
  }
};

Figures figures_of(const Unwrapper& unwrapper);

/// For the log.
std::string describe(const Figures& figures);
/// The sums over all pairs, for summary.json.
Value summary_of(std::span<const Figures> pairs);
std::string pairs_csv(std::span<const Pair> inputs, std::span<const Figures> pairs);
Plot plot_of(std::span<const Figures> pairs, std::size_t first);

}  // namespace fieldscope::unwrap

#pragma once

#include <future>

#include "engine/run/frame.h"
#include "engine/run/solver.h"
#include "engine/unwrap/method/unwrapper.h"
#include "engine/unwrap/results/closure.h"
#include "engine/unwrap/results/products.h"

namespace fieldscope::unwrap {

/// Turns unwrapped pairs into files, and into the buffers that show them.
class PairWriter {
 public:
  PairWriter(const Stack& stack, const DisplacementSettings& settings, const RunContext& context);

  const ProductFiles& files() const { return files_; }

  /// Starts writing all products of a pair, and returns them as a frame's fields.
  Frame write(const Pair& pair, const Unwrapper& unwrapper);
  /// Rewrites the phase and the displacement. `shown` is the pair's frame to bring up to date, or null.
  void rewrite(const Pair& pair, const UnwrappedPair& corrected, Frame* shown);
  /// Waits until all is on the disk.
  void finish();

 private:
  /// Empty without a wavelength or a reference.
  HostArray<float> displacement_for(const Pair& pair, const UnwrappedPair& unwrapped) const;

  void claim_files() const;

  const Stack& stack_;
  const DisplacementSettings& settings_;
  const RunContext& context_;
  ProductFiles files_;
  bool claimed_ = false;
  std::vector<std::future<void>> writing_;
};

}  // namespace fieldscope::unwrap

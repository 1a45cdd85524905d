#pragma once

#include <memory>

#include "engine/compute/buffer.h"
#include "engine/unwrap/method/interferogram.h"

namespace fieldscope::unwrap {

/// A raster that never changes again, so that a viewer may hold it too.
using SharedRaster = std::shared_ptr<Buffer<float>>;

inline SharedRaster new_raster(const Executor& exec, Extent extent) {
  return std::make_shared<Buffer<float>>(Buffer<float>::unset(exec, extent.size()));
}

inline HostArray<float> download(const Buffer<float>& raster) {
  HostArray<float> values(raster.size());
  copy_to_host(raster.executor(), values.data(), raster.data(), raster.bytes());
  return values;
}

/// An interferogram on the device.
struct Signal {
  Extent extent;
  Buffer<Complex> samples;  ///< with magnitudes around 1, and zero where masked
  Buffer<FaultSide> faults;
  SharedRaster phase;      ///< NaN where masked
  SharedRaster coherence;  ///< null until it is estimated, if none was given
  SharedRaster residues;   ///< 1, -1 or NaN, for the loop to the right of and below a pixel
  Index valid_pixels = 0;
  Index residue_count = 0;

  /// The sides of faults, which are each dealt with by themselves: 1 and -1, or only 0 if there are no faults.
  std::vector<int> sides() const { return faults.size() == 0 ? std::vector{0} : std::vector{1, -1}; }
};

/// The pixels that are not NaN.
Index count_values(const Buffer<float>& raster);

/// Pixels whose given coherence is under `least_coherence` are masked.
Signal upload_signal(const Executor& exec, const Interferogram& input, double least_coherence);

}  // namespace fieldscope::unwrap

#pragma once

#include <vector>

#include "engine/compute/buffer.h"
#include "engine/hydro/method/device_flow.h"

namespace fieldscope::hydro {

/// The tiles on the device, and the kernel that steps them.
template <class Real, int Sides>
class Stepper {
 public:
  Stepper(const Executor& exec, const TiledModel<Real, Sides>& tiled);

  /// Queues what it takes to bring all cells through the clock's next step.
  void step(const DeviceFlow<Real>& flow) const;

 private:
  Buffer<Tile<Real, Sides>> tiles_;
  Buffer<typename Tile<Real, Sides>::Extent> extents_;
  Buffer<Ghost<Real>> ghosts_;
  Buffer<Seam<Sides>> seams_;
  std::vector<Index> tiles_up_to_level_;
};

}  // namespace fieldscope::hydro

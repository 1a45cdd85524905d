#pragma once

#include <memory>

#include "engine/hydro/layers/layers.h"
#include "engine/hydro/method/device_flow.h"

namespace fieldscope::hydro {

/// The layers as the depth-averaged flow drives them.
template <class Real, int Sides>
class SigmaLayers : public Layers {
 public:
  /// `model`, and the memory behind `flow` and `renumbered`, must outlive the result.
  static std::unique_ptr<SigmaLayers> create(const Executor& exec, const Model& model, const Tiling& tiling,
                                             const TiledModel<Real, Sides>& tiled, const DeviceFlow<Real>& flow,
                                             const std::int32_t* renumbered);

  /// Queues the step that follows the flow's last round.
  virtual void step() = 0;
  /// What the layers add to the flow's next round: all x, then all y.
  virtual const Real* acceleration() const = 0;

  virtual void save(Archive& checkpoint) const = 0;
  virtual void restore(const Archive& checkpoint) = 0;
};

}  // namespace fieldscope::hydro

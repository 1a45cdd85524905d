#pragma once

#include <memory>

#include "engine/run/frame_source.h"

namespace fieldscope::test {

struct Plate {
  Extent3 particles{{160, 80, 12}};  ///< one layer of them makes a flat scene
  bool struck = false;               ///< by a ball, "Impactor"
};

/// "Body" is 0.1 m long, about the origin. A crack runs in from its left side along y = 0, and forks at the origin.
///
/// - "Damage" is its filter's field, and reaches 0.8 on the crack.
/// - "Stress" stays within ±100 MPa, but for one particle with 1000 times that.
/// - "Rest" is zero, and "Part" labels the two halves.
/// - Displacements reach 15 µm, or 8 mm if it is struck.
std::shared_ptr<FrameSource> plateScene(Device device, const Plate& plate = {});

}  // namespace fieldscope::test

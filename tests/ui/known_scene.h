#pragma once

#include <memory>

#include "engine/run/frame_source.h"

namespace fieldscope::test {

/// The lower left corner of the known scene, as far from the origin as UTM coordinates are.
inline constexpr Point knownCorner{500'000, 5'000'000};

/// A scene of 40 by 20 m whose fields follow from the place (x, y) relative to its corner:
///
/// - "Ground", a backdrop, has the height y / 4 if `sloping`, else 0.
/// - "Paint" lies 1 m above it. Its field "ramp" is x + 3y, and "signed" is x - 30. Both are NaN where x < 10 and y
/// > 10.
/// - "Pins" marks (30, 10).
std::shared_ptr<FrameSource> knownScene(Device device, bool sloping = false);

}  // namespace fieldscope::test

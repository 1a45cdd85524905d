#pragma once

#include <memory>

#include "engine/run/frame_source.h"

namespace fieldscope::test {

inline constexpr Point3 ringCentre{4, 2, 0};
inline constexpr double ringRadius = 14;

/// A vortex ring about the z axis, measured with noise in a box from (-30, -25, -15) to (30, 25, 15) mm.
///
/// - "Vortices" is an isosurface of Q, and "Arrows" the velocity.
/// - "Slice" is hidden. Its field "Ramp" is x + 2y + 3z, and the frame lacks its field "Missing".
/// - "Particles" is hidden, and glows.
std::shared_ptr<FrameSource> ringScene(Device device);

}  // namespace fieldscope::test

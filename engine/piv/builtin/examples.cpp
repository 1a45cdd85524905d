#include "engine/piv/builtin/examples.h"

#include "engine/piv/builtin/laboratory.h"

namespace fieldscope::piv {
namespace {

using std::filesystem::path;

std::string vortex_ring(const path& /*folder*/) {
  return R"(format = 1
solver = "piv"
title = "A vortex ring"
source = "synthetic"

[synthetic]
voxels = [420, 420, 160]
seeding = 0.05
noise = 0.01

[view]
slow_motion = true
)";
}

/// A jet along X whose edge is wound into a helix.
Point3 swirling_jet(Point3 p) {
  const Point off_axis = Point{p.y, p.z} - Point{std::cos(p.x / 1.6), std::sin(p.x / 1.6)} * 0.9;
  const double core = std::exp(-dot(off_axis, off_axis) / 6);
  return Point3{0.2, -0.1 * off_axis.y, 0.1 * off_axis.x} * core;
}

std::string laboratory(const path& folder) {
  const SyntheticRecording experiment(
      {.voxels = {440, 280, 200}, .seeding = 0.035, .brightness_spread = 0.5, .noise = 0.02, .knock = 1.5, .pairs = 6},
      swirling_jet);
  return "format = 1\nsolver = \"piv\"\ntitle = \"A swirling jet, from camera files\"\n" +
         write_laboratory(experiment, folder) + R"(
[recording]
time_step = 0.001

# The first camera was knocked after its calibration.
[refinement]
enabled = true
)";
}

}  // namespace

std::vector<Example> examples() {
  return {{"piv-vortex-ring", "Vortex ring",
           "A synthetic experiment. Change its cameras, seeding and noise to plan your own.", vortex_ring},
          {"piv-swirling-jet", "Swirling jet",
           "Six pairs as camera files, with pictures of a plate and a knocked camera to mend.", laboratory}};
}

}  // namespace fieldscope::piv

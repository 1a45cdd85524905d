#include "engine/run/volume/arrow_layout.h"

#include <algorithm>
#include <cmath>

namespace fieldscope::volume {
namespace {

// At the automatic density, along each side of a square and of a cube.
constexpr double arrows_across_plane = 28;
constexpr double arrows_across_volume = 15;

ArrowLayout spaced_by(double pitch, const Lattice& lattice, const ArrowStyle& style, const Section& section) {
  ArrowLayout layout{.pitch = 0};
  for (int axis = 0; axis < 3; ++axis) {
    const bool across = style.confined && axis == section.axis;
    const int last = lattice.extent[axis] - 1;
    const double spacing = std::abs(lattice.spacing[axis]);
    const int stride = static_cast<int>(std::clamp(std::round(pitch / spacing), 1.0, last + 1.0));
    layout.stride[axis] = stride;
    layout.count[axis] = across ? 1 : last / stride + 1;
    layout.first[axis] = across ? section.node_in(lattice) : last % stride / 2;
    if (layout.count[axis] > 1) layout.pitch = std::max(layout.pitch, stride * spacing);
  }
  if (layout.pitch == 0) layout.pitch = pitch;
  return layout;
}

}  // namespace

ArrowLayout lay_out_arrows(const Lattice& lattice, const ArrowStyle& style, const Section& section) {
  const double most = style.confined ? std::pow(arrows_across_plane * style.density, 2)
                                     : std::pow(arrows_across_volume * style.density, 3);
  const auto [x, y, z] = lattice.spacing;
  double pitch = std::max(std::min({std::abs(x), std::abs(y), std::abs(z)}), 1e-30);
  while (static_cast<double>(spaced_by(pitch, lattice, style, section).count.size()) > std::max(most, 1.0))
    pitch *= 1.05;
  return spaced_by(pitch, lattice, style, section);
}

}  // namespace fieldscope::volume

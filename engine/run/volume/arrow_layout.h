#pragma once

#include "engine/run/volume/drawing.h"

namespace fieldscope::volume {

/// The nodes of a lattice that get an arrow.
struct ArrowLayout {
  Extent3 count;
  Index3 first;
  Index3 stride;
  double pitch;  ///< the distance between neighbours

  constexpr Index3 node(Index arrow) const {
    const Index3 place = count.place(arrow);
    return first + Index3{place.x * stride.x, place.y * stride.y, place.z * stride.z};
  }
};

/// Thins the nodes evenly, until there are few enough for the eye to tell their arrows apart.
ArrowLayout lay_out_arrows(const Lattice& lattice, const ArrowStyle& style, const Section& section);

}  // namespace fieldscope::volume

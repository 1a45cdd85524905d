#include <algorithm>
#include <bit>

#include "engine/compute/launch.h"
#include "engine/hydro/method/step_kernel.h"
#include "engine/hydro/method/stepper.h"

namespace fieldscope::hydro {

template <class Real, int Sides>
Stepper<Real, Sides>::Stepper(const Executor& exec, const TiledModel<Real, Sides>& tiled)
    : tiles_(exec, {tiled.tiles.get(), tiled.extents.size()}),
      extents_(exec, tiled.extents),
      ghosts_(exec, tiled.ghosts),
      seams_(exec, tiled.seams),
      tiles_up_to_level_(tiled.extents.back().level + 1) {
  for (Index count = 0; const auto& extent : tiled.extents)
    std::fill(tiles_up_to_level_.begin() + extent.level, tiles_up_to_level_.end(), ++count);
}

template <class Real, int Sides>
void Stepper<Real, Sides>::step(const DeviceFlow<Real>& flow) const {
  const bool is_large = tiles_.bytes() > std::size_t{16} << 20;
  const auto launch = [&]<template <class, int> class Terms>(Index tiles, int substep) {
    tiles_.executor().for_each_tile(
        "hydro.step", tiles,
        StepTile<Real, Sides, Terms<Real, Sides>>{flow, tiles_.data(), extents_.data(), ghosts_.data(), seams_.data(),
                                                  substep, is_large});
  };
  if (!flow.is_coastal()) {
    launch.template operator()<PlainTerms>(tiles_up_to_level_.back(), 0);
    return;
  }
  const unsigned substeps = 1U << flow.coast.top_level;
  for (unsigned substep = 0; substep < substeps; ++substep)
    launch.template operator()<CoastalTerms>(tiles_up_to_level_[std::countr_zero(substep | substeps)],
                                             static_cast<int>(substep));
}

template class Stepper<double, 3>;
template class Stepper<double, 4>;
template class Stepper<float, 3>;
template class Stepper<float, 4>;

}  // namespace fieldscope::hydro

#pragma once

#include <array>
#include <bit>

#include "engine/hydro/method/tile.h"

namespace fieldscope::hydro {

template <class Real, int Size>
struct WaterArray {
  std::array<Real, Size> level;
  std::array<Real, Size> depth;
  VectorArray<Real, Size> velocity;

  FS_HOST_DEVICE Water<Real> operator[](int i) const { return {level[i], depth[i], velocity[i]}; }
  FS_HOST_DEVICE void set(int i, const Water<Real>& water) {
    level[i] = water.level;
    depth[i] = water.depth;
    velocity.set(i, water.velocity);
  }
};

/// The predicted faces. The water of each is replaced by the flux through it.
template <class Real, int Size>
struct FaceArray {
  WaterArray<Real, Size> water;
  std::array<Real, Size> outflow_limit;

  FS_HOST_DEVICE Face<Real> operator[](int i) const { return {water[i], outflow_limit[i]}; }

  FS_HOST_DEVICE Flux<Real> flux(int i) const { return {water.level[i], water.velocity[i]}; }
  FS_HOST_DEVICE void set_flux(int i, const Flux<Real>& flux) {
    water.level[i] = flux.volume;
    water.velocity.set(i, flux.momentum);
  }
};

/// What a step keeps of one tile between its stages.
template <class Real, int Sides>
struct TileScratch {
  static constexpr int capacity = TileCapacity::predicted;
  static_assert(std::has_single_bit(unsigned{capacity}), "the low bits of a face are its slot");

  WaterArray<Real, TileCapacity::loaded> cells;
  FaceArray<Real, Sides * capacity> faces;
  std::array<Real, Sides * capacity> exchanges;  ///< by turbulence, m³/s
  VectorArray<Real, capacity> forces;            ///< within a cell, as an outward flux of momentum
};

}  // namespace fieldscope::hydro

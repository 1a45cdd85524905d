#pragma once

#include <vector>

#include "engine/hydro/layers/inflow.h"

namespace fieldscope::hydro {

/// A model's layers as the kernels read them at the start, in the order of its tiling.
template <class Real, int Sides>
struct LayeredModel {
  /// The vectors of `SideGeometry` take two planes for each side, in this order, and the crests one.
  enum Part { offsets, weights, midpoints, normals, crests };

  LayeredModel(const Model& model, const Tiling& tiling, const TiledModel<Real, Sides>& tiled);

  std::vector<Sigma<Real>> sigma;
  double deficit = 0;  ///< see `BedDrag`
  std::vector<std::int32_t> neighbours;
  std::vector<std::int32_t> facing;
  std::vector<Real> geometry;
  std::vector<Real> roughness;
  std::vector<Real> values;
  std::vector<SeriesRange> inflow_ranges;
  std::vector<SeriesPoint> inflow_points;

 private:
  void describe_layers(const Layering& layering);
  void describe_sides(const Model& model, const Tiling& tiling, const TiledModel<Real, Sides>& tiled);
  void fill(const Model& model, const Tiling& tiling);
};

}  // namespace fieldscope::hydro

#include "engine/hydro/layers/bed_drag.h"
#include "engine/hydro/layers/layered_model.h"
#include "engine/hydro/method/geometry.h"

namespace fieldscope::hydro {

template <class Real, int Sides>
LayeredModel<Real, Sides>::LayeredModel(const Model& model, const Tiling& tiling,
                                        const TiledModel<Real, Sides>& tiled) {
  describe_layers(model.layering);
  describe_sides(model, tiling, tiled);
  fill(model, tiling);
  for (const std::int32_t cell : tiling.original)
    roughness.push_back(
        static_cast<Real>(drag_coefficient(model.drag_law, model.roughness[cell], model.numerics.gravity)));
  for (const Tracer& tracer : model.layering.tracers) {
    for (std::size_t boundary = 0; boundary < model.boundaries.size(); ++boundary) {
      const Series& series = tracer.inflows.at(boundary);
      inflow_ranges.push_back(
          {static_cast<std::int32_t>(inflow_points.size()), static_cast<std::int32_t>(series.size())});
      inflow_points.insert(inflow_points.end(), series.begin(), series.end());
    }
  }
}

template <class Real, int Sides>
void LayeredModel<Real, Sides>::describe_layers(const Layering& layering) {
  double bottom = 0;
  double middle_below = 0;
  for (int layer = 0; layer <= layering.count(); ++layer) {
    const double thickness = layer < layering.count() ? layering.shares[layer] : 0;
    const double middle = bottom + thickness / 2;
    sigma.push_back({static_cast<Real>(bottom), static_cast<Real>(middle), static_cast<Real>(thickness),
                     static_cast<Real>(middle - middle_below), static_cast<Real>(1 / (middle - middle_below))});
    // The shear u*/(κ z) speeds up all the water above.
    if (layer > 0 && thickness > 0) deficit += (middle - middle_below) / (von_karman<double> * bottom) * (1 - bottom);
    bottom += thickness;
    middle_below = middle;
  }
  // In a uniform flow, k-ε mixes a sixth less than the parabola does.
  if (layering.mixing == VerticalMixing::k_epsilon) deficit *= 1.2;
}

template <class Real, int Sides>
void LayeredModel<Real, Sides>::describe_sides(const Model& model, const Tiling& tiling,
                                               const TiledModel<Real, Sides>& tiled) {
  const Geometry shapes(model, tiling, tiled.datum);
  const auto cells = static_cast<std::int32_t>(model.bed.size());
  neighbours.resize(std::size_t{Sides} * cells);
  facing.resize(neighbours.size());
  geometry.resize((2 * crests + 1) * neighbours.size());
  const Planes<Real> planes{geometry.data(), cells};
  parallel_for(cells, [&](std::int32_t cell) {
    const auto set = [&](Part part, int k, Point vector) {
      planes[2 * (part * Sides + k)][cell] = static_cast<Real>(vector.x);
      planes[2 * (part * Sides + k) + 1][cell] = static_cast<Real>(vector.y);
    };
    std::array<Point, Sides> to_neighbours;
    for (int k = 0; k < Sides; ++k) to_neighbours[k] = shapes.offset(cell, k);
    const Gradients<double, Sides> gradients(to_neighbours);
    for (int k = 0; k < Sides; ++k) {
      const std::int32_t other = tiling.neighbours[cell][k];
      const bool inner = other != no_cell && other != cell;
      neighbours[k * cells + cell] = inner ? other : cell;
      facing[k * cells + cell] = inner ? shapes.facing_side(cell, k) * cells + other : k * cells + cell;
      const BoundaryType type = shapes.owner(cell, k).type;
      const double at_edge =
          type == BoundaryType::wall || type == BoundaryType::discharge ? -abyss<double> : abyss<double>;
      planes[2 * crests * Sides + k][cell] = static_cast<Real>(inner ? shapes.crest(cell, k, other) : at_edge);
      if (other == cell) continue;
      set(offsets, k, to_neighbours[k]);
      set(weights, k, gradients.weight(k));
      set(midpoints, k, (shapes.corner(cell, k) + shapes.corner(cell, k + 1)) * 0.5 - shapes.centroids[cell]);
      set(normals, k, shapes.normal(cell, k));
    }
  });
  for (std::int32_t face = Sides * cells; const OuterSide<Real>& side : tiled.outer_sides)
    facing[side.face / TileCapacity::predicted * cells + side.cell] = face++;
}

template <class Real, int Sides>
void LayeredModel<Real, Sides>::fill(const Model& model, const Tiling& tiling) {
  const Layering& layering = model.layering;
  const int layers = layering.count();
  values.resize((Columns<Real>::first_tracer + layering.tracers.size()) * layers * model.bed.size());
  const Planes<Real> planes{values.data(), std::ssize(model.bed)};
  parallel_for(model.bed.size(), [&](std::size_t cell) {
    const std::int32_t original = tiling.original[cell];
    const double depth = model.initial.depth[original];
    const FlowState& start = model.start();
    const Point velocity = start.depth[original] > model.numerics.dry_depth
                               ? start.discharge[original] * (1 / start.depth[original])
                               : Point{};
    for (int layer = 0; layer < layers; ++layer) {
      planes[layer][cell] = static_cast<Real>(velocity.x);
      planes[layers + layer][cell] = static_cast<Real>(velocity.y);
      for (int field = Columns<Real>::first_tracer; const Tracer& tracer : layering.tracers) {
        planes[field++ * layers + layer][cell] =
            static_cast<Real>(tracer.initial(original, sigma[layer].middle, depth));
      }
    }
  });
}

template struct LayeredModel<double, 3>;
template struct LayeredModel<double, 4>;
template struct LayeredModel<float, 3>;
template struct LayeredModel<float, 4>;

}  // namespace fieldscope::hydro

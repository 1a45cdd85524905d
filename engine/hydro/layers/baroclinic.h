#pragma once

#include "engine/hydro/layers/columns.h"
#include "engine/hydro/layers/seawater.h"

namespace fieldscope::hydro {

/// b = -g (ρ - ρ0) / ρ0
template <class Real>
struct FindBuoyancy {
  struct Scratch {};
  static constexpr Real usual_temperature = 15;

  int salinity;
  int temperature;  ///< a field too, or -1
  Real reference_anomaly;
  Real gravity_over_density;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                 Scratch& /*scratch*/) const {
    for (int layer = 0; layer < columns.layers; ++layer) {
      const Real* salinities = columns.field(columns.values, salinity)[layer];
      const Real* temperatures = columns.field(columns.values, larger(temperature, 0))[layer];
      block.for_each([&](int /*lane*/, Index cell) {
        const Real given = temperatures[cell];
        const Real anomaly = density_anomaly(salinities[cell], temperature < 0 ? Real{usual_temperature} : given);
        columns.buoyancy[layer][cell] = gravity_over_density * (reference_anomaly - anomaly);
      });
    }
  }
};

/// Accelerates the layers by the gradient at a constant height of ∫ b dz, from there to the surface.
///
/// Towards each neighbour it sums the Jacobian of b and z over the trapezoids between the layers' middles, which is
/// exact where b is linear in z, however the layers slope.
template <class Real, int Sides>
struct PushByDensity {
  using Lanes = ColumnBlock<Real>::Lanes;
  struct Scratch {
    std::array<Lanes, Sides> differences;  ///< of the integral, to each neighbour
    Lanes lightest;
    Lanes heaviest;
  };

  /// Both ends of a trapezoid's side: the buoyancy and the height.
  struct Span {
    Vector2<Real> lower;
    Vector2<Real> upper;
  };

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    block.for_each([&](int lane, Index /*cell*/) {
      unrolled<Sides>([&](int k) { scratch.differences[k][lane] = 0; });
      scratch.lightest[lane] = abyss<Real>;
      scratch.heaviest[lane] = -abyss<Real>;
    });
    for (int layer = columns.layers - 1; layer >= 0; --layer) push(columns, block, layer, scratch);
    block.for_each([&](int lane, Index cell) {
      // A bare root would turn the rounding of a uniform density into a speed.
      constexpr Real creep = 1e-3;
      const Real square = (scratch.lightest[lane] - scratch.heaviest[lane]) * block.now.depth[cell] / 4;
      columns.wave_speed[cell] = square * inverse_root(square + creep * creep);
    });
  }

  FS_HOST_DEVICE static void push(const Columns<Real>& columns, const ColumnBlock<Real>& block, int layer,
                                  Scratch& scratch) {
    // The top layer reaches to the surface, to which the buoyancy is extrapolated from the layer below.
    const bool top = layer + 1 == columns.layers;
    const Sigma<Real> sigma = columns.sigma[layer];
    const Real upper_middle = columns.sigma[layer + 1].middle;
    const Real* buoyancy = columns.buoyancy[layer];
    const Real* next = columns.buoyancy[top ? larger(layer - 1, 0) : layer + 1];
    const Real next_weight = top ? -(1 - sigma.middle) / sigma.gap : 1;
    const auto span_of = [&](auto cell) {
      const Real bed = columns.flow.bed[cell];
      const Real depth = block.now.depth[cell];
      return Span{{buoyancy[cell], bed + sigma.middle * depth},
                  {buoyancy[cell] + next_weight * (next[cell] - buoyancy[cell]), bed + upper_middle * depth}};
    };
    block.for_each([&](int lane, Index cell) {
      const Span own = span_of(cell);
      Vector2<Real> acceleration;
      Real lightest = larger(scratch.lightest[lane], own.lower.x);
      Real heaviest = smaller(scratch.heaviest[lane], own.lower.x);
      unrolled<Sides>([&](int k) {
        const std::int32_t other = columns.sides.neighbours[k][cell];
        const Span beside = span_of(other);
        const Real depth = smaller(block.now.depth[cell], block.now.depth[other]);
        const Real level =
            smaller(columns.flow.bed[cell] + block.now.depth[cell], columns.flow.bed[other] + block.now.depth[other]);
        const Real joined = smaller(depth, level - columns.sides.crests[k][cell]) > columns.thin_depth ? 1 : 0;
        const Vector2<Real> across = (beside.lower - own.lower) + (beside.upper - own.upper);
        const Vector2<Real> upwards = (own.upper - own.lower) + (beside.upper - beside.lower);
        scratch.differences[k][lane] += joined * cross(across, upwards) / 4;
        acceleration = acceleration + columns.sides.weights.vector(k, cell) * scratch.differences[k][lane];
        lightest = larger(lightest, own.lower.x + joined * (beside.lower.x - own.lower.x));
        heaviest = smaller(heaviest, own.lower.x + joined * (beside.lower.x - own.lower.x));
      });
      scratch.lightest[lane] = lightest;
      scratch.heaviest[lane] = heaviest;
      columns.moved[layer][cell] += acceleration.x * block.dt;
      columns.moved[columns.layers + layer][cell] += acceleration.y * block.dt;
      columns.acceleration[0][cell] += acceleration.x * sigma.thickness;
      columns.acceleration[1][cell] += acceleration.y * sigma.thickness;
    });
  }
};

}  // namespace fieldscope::hydro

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
      const Real* temperatures = columns.field(columns.values, temperature < 0 ? salinity : temperature)[layer];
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
    std::array<Lanes, 2> mean;  ///< of the acceleration, over the depth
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
      scratch.mean[0][lane] = scratch.mean[1][lane] = 0;
    });
    push(columns, block, scratch);
    block.for_each([&](int lane, Index cell) {
      // A bare root would turn the rounding of a uniform density into a speed.
      constexpr Real creep = 1e-3;
      const Real square = (scratch.lightest[lane] - scratch.heaviest[lane]) * block.now.depth[cell] / 4;
      columns.wave_speed[cell] = square * inverse_root(square + creep * creep);
      unrolled<2>([&](int n) { columns.acceleration[n][cell] += scratch.mean[n][lane]; });
    });
  }

  FS_HOST_DEVICE static void push(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) {
    block.for_each_prism(columns.layers, [&](int lane, Index cell, const auto& each_layer) {
      const Real bed = columns.flow.bed[cell];
      const Real depth = block.now.depth[cell];
      std::array<std::int32_t, Sides> others;
      std::array<Real, Sides> beds;
      std::array<Real, Sides> depths;
      std::array<Real, Sides> joined;
      std::array<Vector2<Real>, Sides> weights;
      unrolled<Sides>([&](int k) {
        others[k] = columns.sides.neighbours[k][cell];
        beds[k] = columns.flow.bed[others[k]];
        depths[k] = block.now.depth[others[k]];
        const Real over_crest = smaller(bed + depth, beds[k] + depths[k]) - columns.sides.crests[k][cell];
        joined[k] = smaller(smaller(depth, depths[k]), over_crest) > columns.thin_depth ? 1 : 0;
        weights[k] = columns.sides.weights.vector(k, cell);
      });

      each_layer([&](int from_top) {
        const int layer = columns.layers - 1 - from_top;
        const Sigma<Real>& sigma = columns.sigma[layer];
        // The top layer reaches to the surface, to which the buoyancy is extrapolated from the layer below.
        const Real* buoyancy = columns.buoyancy[layer];
        const Real* next = columns.buoyancy[from_top == 0 ? larger(layer - 1, 0) : layer + 1];
        const Real next_weight = from_top == 0 ? (sigma.middle - 1) * sigma.inverse_gap : 1;
        const auto span_of = [&](auto column, Real its_bed, Real its_depth) {
          return Span{{buoyancy[column], its_bed + sigma.middle * its_depth},
                      {buoyancy[column] + next_weight * (next[column] - buoyancy[column]),
                       its_bed + columns.sigma[layer + 1].middle * its_depth}};
        };
        const Vector2<Real> velocity = columns.velocity(columns.moved, layer, cell);
        const Span own = span_of(cell, bed, depth);
        Vector2<Real> acceleration;
        Real lightest = larger(scratch.lightest[lane], own.lower.x);
        Real heaviest = smaller(scratch.heaviest[lane], own.lower.x);
        unrolled<Sides>([&](int k) {
          const Span beside = span_of(others[k], beds[k], depths[k]);
          const Vector2<Real> across = (beside.lower - own.lower) + (beside.upper - own.upper);
          const Vector2<Real> upwards = (own.upper - own.lower) + (beside.upper - beside.lower);
          scratch.differences[k][lane] += joined[k] * cross(across, upwards) / 4;
          acceleration = acceleration + weights[k] * scratch.differences[k][lane];
          lightest = larger(lightest, own.lower.x + joined[k] * (beside.lower.x - own.lower.x));
          heaviest = smaller(heaviest, own.lower.x + joined[k] * (beside.lower.x - own.lower.x));
        });
        scratch.lightest[lane] = lightest;
        scratch.heaviest[lane] = heaviest;
        scratch.mean[0][lane] += acceleration.x * sigma.thickness;
        scratch.mean[1][lane] += acceleration.y * sigma.thickness;
        columns.moved[layer][cell] = velocity.x + acceleration.x * block.dt;
        columns.moved[columns.layers + layer][cell] = velocity.y + acceleration.y * block.dt;
      });
    });
  }
};

}  // namespace fieldscope::hydro

#pragma once

#include "engine/hydro/layers/bed_drag.h"
#include "engine/hydro/layers/vertical.h"

namespace fieldscope::hydro {

/// Turns, carries and mixes the momentum between the layers, under the wind and over the bed.
///
/// The third unknown is the column's response to a uniform push, such as the slope of the surface. Enough of it is
/// added to give the column the velocity of the depth-averaged flow.
template <class Real>
struct MixMomentum {
  using Lanes = ColumnBlock<Real>::Lanes;
  struct Scratch {
    VerticalRows<Real, 2> rows;
    ColumnSolver<Real, 3> solver;
    std::array<Lanes, 3> means;  ///< over the depth, of the three unknowns
    Lanes bed_rate;
  };

  BedDrag<Real> bed_drag;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    block.for_each([&](int lane, Index cell) {
      const Real depth = larger(block.now.depth[cell], columns.thin_depth);
      scratch.bed_rate[lane] =
          bed_drag(columns, cell, depth, 0, magnitude(columns.velocity(columns.moved, 0, cell))).of_lowest;
      unrolled<3>([&](int n) { scratch.means[n][lane] = 0; });
    });
    solve(columns, block, scratch);
    match_mean(columns, block, scratch);
    block.for_each([&](int /*lane*/, Index cell) { hand_over_drag(columns, block, cell); });
  }

  FS_HOST_DEVICE static void solve(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) {
    const Planes<Real> response = columns.work.from(columns.layers);
    const auto rows = [&](int layer) {
      const Real on_bed = layer == 0 ? 1 : 0;
      const Real on_top = layer + 1 == columns.layers ? 1 : 0;
      return [&, layer, on_bed, on_top, top = Interface<Real>(columns, block, columns.viscosity, layer + 1)](
                 int lane, Index cell) {
        Row<Real, 3> row = scratch.rows.template next<3>(columns, top, 0, layer, lane, cell);
        const Real exposure = block.dt * reciprocal(columns.flow.inverse_area[cell]);
        const Real braking = on_bed * exposure * scratch.bed_rate[lane];
        const Vector2<Real> velocity = columns.velocity(columns.moved, layer, cell);
        // Crank and Nicolson's rotation keeps the speed.
        const Real half_turn = columns.flow.coast.coriolis[cell] * block.dt / 2;
        const Vector2<Real> turned =
            (turned_right(velocity) - velocity * half_turn) * (2 * half_turn * reciprocal(1 + half_turn * half_turn));
        const Vector2<Real> gain = turned * row.own - velocity * braking +
                                   surface_stress(columns.flow, cell, block.now.depth[cell]) * (on_top * exposure);
        row.sources[0] += gain.x;
        row.sources[1] += gain.y;
        row.sources[2] = row.own;
        row.own += braking;
        return row;
      };
    };
    const auto uses = [&](int layer) {
      return
          [&, layer, share = columns.sigma[layer].thickness](int lane, Index cell, const std::array<Real, 3>& found) {
            unrolled<2>([&](int n) {
              const Real velocity = columns.field(columns.moved, n)[layer][cell] + found[n];
              columns.field(columns.values, n)[layer][cell] = velocity;
              scratch.means[n][lane] += share * velocity;
            });
            response[layer][cell] = found[2];
            scratch.means[2][lane] += share * found[2];
          };
    };
    scratch.rows.start(block);
    scratch.solver.solve(block, columns.layers, columns.work,
                         {columns.values, columns.field(columns.values, 1), response}, rows, uses);
  }

  /// Also finds how soon the layers must take their next step.
  FS_HOST_DEVICE static void match_mean(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                        Scratch& scratch) {
    Lanes& fastest = scratch.bed_rate;
    block.for_each([&](int lane, Index /*cell*/) { fastest[lane] = 0; });
    for (int layer = 0; layer < columns.layers; ++layer) {
      block.for_each([&](int lane, Index cell) {
        const Water<Real> water = water_of(block.now[cell], Real(0));
        const Vector2<Real> lack = water.velocity - Vector2<Real>{scratch.means[0][lane], scratch.means[1][lane]};
        const Real response =
            columns.work[columns.layers + layer][cell] * reciprocal(scratch.means[2][lane] + tiny<Real>);
        const Vector2<Real> shear = columns.velocity(columns.values, layer, cell) + lack * response - water.velocity;
        const bool layered = water.depth > columns.thin_depth;
        const Vector2<Real> velocity = water.velocity + Vector2<Real>{layered ? shear.x : 0, layered ? shear.y : 0};
        columns.values[layer][cell] = velocity.x;
        columns.values[columns.layers + layer][cell] = velocity.y;
        const Real speed = magnitude(velocity) + magnitude(shear) + columns.wave_speed[cell];
        fastest[lane] = larger(fastest[lane], layered ? speed : 0);
      });
    }
    Team::raise(columns.flow.clock->layer_rate, block.count,
                [&](int lane) { return fastest[lane] * columns.flow.inverse_reach[block.first + lane]; });
  }

  /// The depth-averaged flow keeps its own implicit law, and is given the difference. That follows no faster than the
  /// drag acts, or it would overshoot in shallow water.
  FS_HOST_DEVICE void hand_over_drag(const Columns<Real>& columns, const ColumnBlock<Real>& block, Index cell) const {
    const Water<Real> water = water_of(block.now[cell], Real(0));
    const Real depth = larger(water.depth, columns.thin_depth);
    const Vector2<Real> lowest = columns.velocity(columns.values, 0, cell);
    const auto rates = bed_drag(columns, cell, depth, magnitude(water.velocity), magnitude(lowest));
    const Vector2<Real> wanted = (water.velocity * rates.of_mean - lowest * rates.of_lowest) * reciprocal(depth);
    const Vector2<Real> before = columns.bed_excess.vector(0, cell);
    const Real pace = depth * reciprocal(depth + 2 * block.dt * rates.of_lowest);
    const Real layered = water.depth > columns.thin_depth ? 1 : 0;
    const Vector2<Real> excess = (before + (wanted - before) * pace) * layered;
    columns.bed_excess[0][cell] = excess.x;
    columns.bed_excess[1][cell] = excess.y;
    columns.acceleration[0][cell] = layered * columns.acceleration[0][cell] + excess.x;
    columns.acceleration[1][cell] = layered * columns.acceleration[1][cell] + excess.y;
  }
};

}  // namespace fieldscope::hydro

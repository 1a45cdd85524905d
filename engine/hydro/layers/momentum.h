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
    Lanes reach;                 ///< how much of the next row's solution is in those means through the rows below
    Lanes bed_rate;
  };

  BedDrag<Real> bed_drag;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    block.for_each([&](int lane, Index cell) {
      const Real depth = larger(block.now.depth[cell], columns.thin_depth);
      scratch.bed_rate[lane] =
          bed_drag(columns, cell, depth, 0, magnitude(columns.velocity(columns.moved, 0, cell))).of_lowest;
      unrolled<3>([&](int n) { scratch.means[n][lane] = 0; });
      scratch.reach[lane] = 0;
    });
    eliminate(columns, block, scratch);
    match_mean(columns, block, scratch);
    block.for_each([&](int /*lane*/, Index cell) { hand_over_drag(columns, block, cell); });
  }

  FS_HOST_DEVICE static std::array<Planes<Real>, 3> partial_solutions(const Columns<Real>& columns) {
    return {columns.values, columns.field(columns.values, 1), columns.work.from(columns.layers)};
  }

  /// The means are linear in the partial solutions, and so are known before the solutions are.
  FS_HOST_DEVICE static void eliminate(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) {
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
        scratch.means[0][lane] += columns.sigma[layer].thickness * velocity.x;
        scratch.means[1][lane] += columns.sigma[layer].thickness * velocity.y;
        return row;
      };
    };
    scratch.rows.start(block);
    scratch.solver.eliminate(
        block, columns.layers, columns.work, partial_solutions(columns), rows, [&](int layer, int lane, Real weight) {
          const Real share = columns.sigma[layer].thickness + scratch.reach[lane];
          unrolled<3>([&](int n) { scratch.means[n][lane] += share * scratch.solver.last[n][lane]; });
          scratch.reach[lane] = share * weight;
        });
  }

  /// Also finds how soon the layers must take their next step.
  FS_HOST_DEVICE static void match_mean(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                        Scratch& scratch) {
    Lanes& fastest = scratch.bed_rate;
    block.for_each([&](int lane, Index /*cell*/) { fastest[lane] = 0; });
    scratch.solver.substitute(block, columns.layers, columns.work, partial_solutions(columns), [&](int layer) {
      return [&, layer](int lane, Index cell, const std::array<Real, 3>& found) {
        const Water<Real> water = water_of(block.now[cell], Real(0));
        const Vector2<Real> lack = water.velocity - Vector2<Real>{scratch.means[0][lane], scratch.means[1][lane]};
        const Real response = found[2] * reciprocal(scratch.means[2][lane] + tiny<Real>);
        const Vector2<Real> mixed = columns.velocity(columns.moved, layer, cell) + Vector2<Real>{found[0], found[1]};
        const Vector2<Real> shear = mixed + lack * response - water.velocity;
        const bool layered = water.depth > columns.thin_depth;
        const Vector2<Real> velocity = water.velocity + Vector2<Real>{layered ? shear.x : 0, layered ? shear.y : 0};
        const Real speed = magnitude(velocity) + magnitude(shear) + columns.wave_speed[cell];
        fastest[lane] = larger(fastest[lane], layered ? speed : 0);
        columns.values[layer][cell] = velocity.x;
        columns.values[columns.layers + layer][cell] = velocity.y;
      };
    });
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

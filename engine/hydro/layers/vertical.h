#pragma once

#include "engine/hydro/layers/tridiagonal.h"
#include "engine/hydro/method/reconstruction.h"

namespace fieldscope::hydro {

/// What passes between a layer and the one below in a step. Mixing is implicit. The water that rises or sinks is
/// carried by MUSCL, but implicitly and upwind beyond half of the layer that it leaves.
template <class Real>
class Interface {
 public:
  /// `level` counts from the bed, where nothing passes, to the surface, where nothing does either.
  FS_HOST_DEVICE Interface(const Columns<Real>& columns, const ColumnBlock<Real>& block, Planes<Real> mixing, int level)
      : columns_(columns),
        depth_(block.now.depth),
        rises_(columns.rises[level]),
        mixing_(mixing[level]),
        reach_(level > 0 && level < columns.layers ? block.dt * columns.sigma[level].inverse_gap : 0) {
    unrolled<4>([&](int i) { layers_[i] = larger(smaller(level + i - 2, columns.layers - 1), 0); });
    const Sigma<Real>& lower = columns.sigma[layers_[1]];
    const Sigma<Real>& upper = columns.sigma[layers_[2]];
    inverse_gaps_ = {lower.inverse_gap, upper.inverse_gap, columns.sigma[layers_[3]].inverse_gap};
    lower_thickness_ = lower.thickness;
    upper_thickness_ = upper.thickness;
  }

  struct Passage {
    Real rise;     ///< m³, the explicit part
    Real courant;  ///< that, over the layer that it leaves
    Real up;       ///< m³ that implicitly bring the lower layer's value to the upper
    Real down;
  };

  FS_HOST_DEVICE Passage passage(Index cell) const {
    const Real lower = columns_.volumes[layers_[1]][cell];
    const Real upper = columns_.volumes[layers_[2]][cell];
    const Real all = rises_[cell];
    const Real rise = larger(smaller(all, lower / 2), -upper / 2);
    const Real mixed = mixing_[cell] * reach_ *
                       reciprocal(larger(depth_[cell], columns_.thin_depth) * columns_.flow.inverse_area[cell]);
    return {rise, std::abs(rise) * reciprocal((all > 0 ? lower : upper) + tiny<Real>),
            mixed + larger(all - rise, Real(0)), mixed + larger(rise - all, Real(0))};
  }

  struct Gains {
    Real lower;
    Real upper;
  };

  /// Of a field's content, beyond what the change of volume explains.
  FS_HOST_DEVICE Gains gains(const Passage& passage, Planes<Real> field, Index cell) const {
    const Real lower = field[layers_[1]][cell];
    const Real upper = field[layers_[2]][cell];
    const Real jump = upper - lower;
    const Real below = (lower - field[layers_[0]][cell]) * inverse_gaps_[0];
    const Real above = (field[layers_[3]][cell] - upper) * inverse_gaps_[2];
    const bool rising = passage.rise > 0;
    const Real slope = limited_mean(jump * inverse_gaps_[1], rising ? below : above);
    const Real lead = slope * (1 - passage.courant) / 2;
    const Real face = rising ? lead * lower_thickness_ : jump - lead * upper_thickness_;  // over the lower value
    return {passage.down * jump - passage.rise * face, passage.rise * (face - jump) - passage.up * jump};
  }

 private:
  const Columns<Real>& columns_;
  const Real* depth_;
  const Real* rises_;
  const Real* mixing_;
  Real reach_;
  std::array<int, 4> layers_;  ///< two below and two above
  std::array<Real, 3> inverse_gaps_;
  Real lower_thickness_;
  Real upper_thickness_;
};

/// Makes the rows for the changes of `Fields` fields, from the bed up. It keeps what each layer leaves to the next.
template <class Real, int Fields>
struct VerticalRows {
  using Lanes = ColumnBlock<Real>::Lanes;

  Lanes rise;
  Lanes up;
  std::array<Lanes, Fields> gains;

  FS_HOST_DEVICE void start(const ColumnBlock<Real>& block) {
    block.for_each([&](int lane, Index /*cell*/) {
      rise[lane] = up[lane] = 0;
      unrolled<Fields>([&](int n) { gains[n][lane] = 0; });
    });
  }

  /// `top` is that of `layer`. Unknowns beyond the fields are left without a source.
  template <int Unknowns>
  FS_HOST_DEVICE Row<Real, Unknowns> next(const Columns<Real>& columns, const Interface<Real>& top, int first_field,
                                          int layer, int lane, Index cell) {
    const auto passage = top.passage(cell);
    Row<Real, Unknowns> row;
    row.own = larger(columns.volumes[layer][cell] + rise[lane] - passage.rise, Real(0));
    row.below = up[lane];
    row.above = passage.down;
    unrolled<Fields>([&](int n) {
      const auto gained = top.gains(passage, columns.field(columns.moved, first_field + n), cell);
      row.sources[n] = gains[n][lane] + gained.lower;
      gains[n][lane] = gained.upper;
    });
    rise[lane] = passage.rise;
    up[lane] = passage.up;
    return row;
  }
};

/// Carries and mixes the tracers between the layers.
template <class Real>
struct MixTracers {
  struct Scratch {
    VerticalRows<Real, 1> rows;
    ColumnSolver<Real, 1> solver;
  };

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    for (int field = Columns<Real>::first_tracer; field < columns.fields; ++field) {
      const Planes<Real> values = columns.field(columns.values, field);
      const Planes<Real> moved = columns.field(columns.moved, field);
      scratch.rows.start(block);
      scratch.solver.solve(
          block, columns.layers, columns.work, {values},
          [&](int layer) {
            return [&, layer, top = Interface<Real>(columns, block, columns.diffusivity, layer + 1)](int lane,
                                                                                                     Index cell) {
              return scratch.rows.template next<1>(columns, top, field, layer, lane, cell);
            };
          },
          [&](int layer) {
            return [&, layer](int /*lane*/, Index cell, const std::array<Real, 1>& change) {
              values[layer][cell] = moved[layer][cell] + change[0];
            };
          });
    }
  }
};

}  // namespace fieldscope::hydro

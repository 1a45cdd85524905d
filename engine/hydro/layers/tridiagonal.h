#pragma once

#include "engine/hydro/layers/columns.h"

namespace fieldscope::hydro {

/// own x + below (x - x_below) + above (x - x_above) = source, for several x at once. No coefficient is negative.
template <class Real, int Unknowns>
struct Row {
  Real own;
  Real below;
  Real above;
  std::array<Real, Unknowns> sources;
};

/// Thomas's algorithm for a block of columns, in a form that subtracts nothing, and so holds for any mixing.
template <class Real, int Unknowns>
struct ColumnSolver {
  using Lanes = ColumnBlock<Real>::Lanes;

  Lanes unexplained;  ///< 1 less the weight of the next row
  std::array<Lanes, Unknowns> last;

  /// `rows(i)` gives the function `(lane, cell)` that makes row i, and `uses(i)` the one that is given its solution.
  /// `weights` and `partial` are written as each row has been made.
  template <class Rows, class Uses>
  FS_HOST_DEVICE void solve(const ColumnBlock<Real>& block, int count, Planes<Real> weights,
                            const std::array<Planes<Real>, Unknowns>& partial, const Rows& rows, const Uses& uses) {
    eliminate(block, count, weights, partial, rows, [](int /*row*/, int /*lane*/, Real /*weight*/) {});
    substitute(block, count, weights, partial, uses);
  }

  /// The first half, which leaves x[i] = partial[i] + weights[i] x[i + 1]. It calls `note(i, lane, weight)` while
  /// `last` holds the partial solutions.
  template <class Rows, class Note>
  FS_HOST_DEVICE void eliminate(const ColumnBlock<Real>& block, int count, Planes<Real> weights,
                                const std::array<Planes<Real>, Unknowns>& partial, const Rows& rows, const Note& note) {
    clear(block);
    for (int i = 0; i < count; ++i) {
      const auto make_row = rows(i);
      block.for_each([&](int lane, Index cell) {
        const Row<Real, Unknowns> row = make_row(lane, cell);
        const Real held = row.own + row.below * unexplained[lane] + tiny<Real>;
        const Real scale = reciprocal(held + row.above);
        unexplained[lane] = held * scale;
        weights[i][cell] = row.above * scale;
        unrolled<Unknowns>(
            [&](int n) { partial[n][i][cell] = last[n][lane] = (row.sources[n] + row.below * last[n][lane]) * scale; });
        note(i, lane, row.above * scale);
      });
    }
  }

  template <class Uses>
  FS_HOST_DEVICE void substitute(const ColumnBlock<Real>& block, int count, Planes<Real> weights,
                                 const std::array<Planes<Real>, Unknowns>& partial, const Uses& uses) {
    clear(block);
    for (int i = count - 1; i >= 0; --i) {
      const auto use = uses(i);
      block.for_each([&](int lane, Index cell) {
        std::array<Real, Unknowns> solution;
        unrolled<Unknowns>(
            [&](int n) { solution[n] = last[n][lane] = partial[n][i][cell] + weights[i][cell] * last[n][lane]; });
        use(lane, cell, solution);
      });
    }
  }

 private:
  FS_HOST_DEVICE void clear(const ColumnBlock<Real>& block) {
    block.for_each([&](int lane, Index /*cell*/) {
      unexplained[lane] = 1;
      unrolled<Unknowns>([&](int n) { last[n][lane] = 0; });
    });
  }
};

}  // namespace fieldscope::hydro

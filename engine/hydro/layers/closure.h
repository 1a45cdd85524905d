#pragma once

#include "engine/hydro/layers/bed_drag.h"
#include "engine/hydro/layers/tridiagonal.h"

/// The vertical viscosity and diffusivity between the layers.
namespace fieldscope::hydro {

/// Squared frequencies at the bottom of a layer.
template <class Real>
struct Frequencies {
  static constexpr Real faint = 1e-8;  ///< 1/s²

  Real shear;     ///< M² = |∂u/∂z|²
  Real buoyancy;  ///< N² = ∂b/∂z

  FS_HOST_DEVICE Frequencies(const Columns<Real>& columns, int level, Index cell, Real depth) {
    const Real inverse_gap = reciprocal(columns.sigma[level].gap * depth);
    const Vector2<Real> change =
        columns.velocity(columns.values, level, cell) - columns.velocity(columns.values, level - 1, cell);
    shear = dot(change, change) * inverse_gap * inverse_gap;
    // In still water even the rounding of the density would count, so what is far weaker than the abyss's N² fades out.
    const Real found = (columns.buoyancy[level][cell] - columns.buoyancy[level - 1][cell]) * inverse_gap;
    buoyancy = found * (found * found * reciprocal(found * found + faint * faint));
  }

  FS_HOST_DEVICE Real richardson() const {
    constexpr Real beyond_all_turbulence = 1000;
    return smaller(larger(buoyancy, Real(0)) * reciprocal(shear + faint), beyond_all_turbulence);
  }
  /// Munk and Anderson's damping of the viscosity, and of the diffusivity.
  FS_HOST_DEVICE Real viscosity_left() const { return inverse_root(1 + 10 * richardson()); }
  FS_HOST_DEVICE Real diffusivity_left() const {
    const Real factor = inverse_root(1 + Real(10.0 / 3) * richardson());
    return factor * factor * factor;
  }
  FS_HOST_DEVICE Real inverse_prandtl() const { return diffusivity_left() * reciprocal(viscosity_left()); }
};

/// What both closures start from.
template <class Real>
struct Walls {
  struct Stresses {
    ColumnBlock<Real>::Lanes depth;
    ColumnBlock<Real>::Lanes bed;  ///< over the density
    ColumnBlock<Real>::Lanes surface;
  };

  BedDrag<Real> bed_drag;
  Real least_viscosity;
  Real least_diffusivity;

  FS_HOST_DEVICE void find(const Columns<Real>& columns, const ColumnBlock<Real>& block, Stresses& stresses) const {
    block.for_each([&](int lane, Index cell) {
      const Real depth = stresses.depth[lane] = larger(block.now.depth[cell], columns.thin_depth);
      const Real speed = magnitude(columns.velocity(columns.values, 0, cell));
      stresses.bed[lane] = bed_drag(columns, cell, depth, 0, speed).of_lowest * speed;
      stresses.surface[lane] = magnitude(surface_stress(columns.flow, cell, depth));
    });
  }
};

/// ν = κ u* z (1 - z/h), with the friction velocity of the bed or of the wind, whichever is greater.
template <class Real>
struct ParabolicClosure {
  using Scratch = Walls<Real>::Stresses;

  Walls<Real> walls;

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                 Scratch& stresses) const {
    walls.find(columns, block, stresses);
    for (int level = 1; level < columns.layers; ++level) {
      const Real height = columns.sigma[level].bottom;
      block.for_each([&](int lane, Index cell) {
        const Frequencies<Real> frequencies(columns, level, cell, stresses.depth[lane]);
        const Real neutral = von_karman<Real> * root(larger(stresses.bed[lane], stresses.surface[lane])) *
                             stresses.depth[lane] * height * (1 - height);
        columns.viscosity[level][cell] = walls.least_viscosity + neutral * frequencies.viscosity_left();
        columns.diffusivity[level][cell] = walls.least_diffusivity + neutral * frequencies.diffusivity_left();
      });
    }
  }
};

/// In each column,  k' = (ν k_z)_z + P + B - ε  and  ε' = (ν/σ ε_z)_z + ε/k (c1 P + c3 B - c2 ε),  with ν = cμ k²/ε.
/// Sinks are implicit, so both stay positive. The bed and the surface follow the law of the wall.
template <class Real>
struct KEpsilonClosure {
  static constexpr Real c_mu = 0.09;
  static constexpr Real root_c_mu = 0.3;
  static constexpr Real c1 = 1.44;
  static constexpr Real c2 = 1.92;
  static constexpr Real stable_c3 = -0.626;   ///< turbulence is steady at a Richardson number of 1/4
  static constexpr Real inverse_sigma = 0.9;  ///< (c2 - c1) √cμ / κ², as the logarithmic layer demands
  static constexpr Real galperin = 0.219;     ///< ε ≥ this k N keeps eddies within 0.53 √(2k) / N
  static constexpr Real least_energy = 1e-10;
  static constexpr Real least_dissipation = 1e-14;

  struct Scratch {
    Walls<Real>::Stresses stresses;
    ColumnSolver<Real, 1> solver;
  };

  Walls<Real> walls;
  Planes<Real> energy;  ///< between the layers, from the bottom of the second
  Planes<Real> dissipation;

  /// One height in one step.
  struct Level {
    int index;
    Real at_bed;  ///< 1 if it is the lowest
    Real at_surface;
    Real lower_thickness;
    Real upper_thickness;
    Real gap;
  };

  /// The row for diffusion alone, in which a wall stands for the missing neighbour. And the sources P and B.
  struct Balance {
    Real below;
    Real above;
    Real shear;
    Real buoyancy;
    Real rate;  ///< ε/k
    Real inverse_gap;
  };

  FS_HOST_DEVICE void operator()(const Columns<Real>& columns, const ColumnBlock<Real>& block, Scratch& scratch) const {
    walls.find(columns, block, scratch.stresses);
    solve_energy(columns, block, scratch);
    solve_dissipation(columns, block, scratch);
  }

  FS_HOST_DEVICE static Level level_of(const Columns<Real>& columns, int row) {
    return {row + 1,
            Real(row == 0),
            Real(row + 2 == columns.layers),
            columns.sigma[row].thickness,
            columns.sigma[row + 1].thickness,
            columns.sigma[row + 1].gap};
  }

  FS_HOST_DEVICE Balance balance(const Columns<Real>& columns, const Level& level, Real dt, Real depth,
                                 Index cell) const {
    const Frequencies<Real> frequencies(columns, level.index, cell, depth);
    const Real viscosity = columns.viscosity[level.index][cell];
    const Real inverse_gap = reciprocal(level.gap * depth);
    const auto conductance = [&](int other, Real thickness) {
      return dt * (viscosity + columns.viscosity[other][cell]) / 2 * inverse_gap * reciprocal(thickness * depth);
    };
    return {conductance(level.index - 1, level.lower_thickness),
            conductance(level.index + 1, level.upper_thickness),
            (viscosity - walls.least_viscosity) * frequencies.shear,
            (walls.least_diffusivity - columns.diffusivity[level.index][cell]) * frequencies.buoyancy,
            dissipation[level.index - 1][cell] * reciprocal(energy[level.index - 1][cell]),
            inverse_gap};
  }

  FS_HOST_DEVICE void solve_energy(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                   Scratch& scratch) const {
    const auto& stresses = scratch.stresses;
    const auto rows = [&](int row) {
      return [&, row, level = level_of(columns, row)](int lane, Index cell) {
        const Balance terms = balance(columns, level, block.dt, stresses.depth[lane], cell);
        const Real old = energy[row][cell];
        const Real to_bed = level.at_bed * terms.below;
        const Real to_surface = level.at_surface * terms.above;
        const Real sink = terms.rate + larger(-terms.buoyancy, Real(0)) * reciprocal(old);
        const Real source = larger(terms.shear, Real(0)) + larger(terms.buoyancy, Real(0));
        const Real from_walls = (to_bed * stresses.bed[lane] + to_surface * stresses.surface[lane]) * (1 / root_c_mu);
        return Row<Real, 1>{1 + block.dt * sink + to_bed + to_surface,
                            terms.below - to_bed,
                            terms.above - to_surface,
                            {old + block.dt * source + from_walls}};
      };
    };
    const auto uses = [&](int row) {
      return [&, row](int /*lane*/, Index cell, const std::array<Real, 1>& found) {
        energy[row][cell] = larger(found[0], Real{least_energy});
      };
    };
    scratch.solver.solve(block, columns.layers - 1, columns.work, {energy}, rows, uses);
  }

  FS_HOST_DEVICE void solve_dissipation(const Columns<Real>& columns, const ColumnBlock<Real>& block,
                                        Scratch& scratch) const {
    const auto& stresses = scratch.stresses;
    const auto rows = [&](int row) {
      return [&, row, level = level_of(columns, row)](int lane, Index cell) {
        const Real depth = stresses.depth[lane];
        const Balance terms = balance(columns, level, block.dt, depth, cell);
        const Real source = c1 * larger(terms.shear, Real(0)) + (terms.buoyancy > 0 ? 1 : stable_c3) * terms.buoyancy;
        // The flux cμ k² / (σ z) at the middle of the layer by the wall
        const Real k = energy[row][cell];
        const Real nearness = 2 * (level.at_bed * reciprocal(level.lower_thickness) +
                                   level.at_surface * reciprocal(level.upper_thickness));
        const Real from_walls = c_mu * inverse_sigma * k * k * nearness * reciprocal(depth) * terms.inverse_gap;
        return Row<Real, 1>{1 + block.dt * c2 * terms.rate,
                            (1 - level.at_bed) * inverse_sigma * terms.below,
                            (1 - level.at_surface) * inverse_sigma * terms.above,
                            {dissipation[row][cell] + block.dt * (terms.rate * source + from_walls)}};
      };
    };
    const auto uses = [&](int row) {
      return [&, row](int lane, Index cell, const std::array<Real, 1>& found) {
        const Frequencies<Real> frequencies(columns, row + 1, cell, stresses.depth[lane]);
        const Real k = energy[row][cell];
        const Real least = larger(galperin * k * root(larger(frequencies.buoyancy, Real(0))), Real{least_dissipation});
        const Real epsilon = dissipation[row][cell] = larger(found[0], least);
        const Real viscosity = c_mu * k * k * reciprocal(epsilon);
        columns.viscosity[row + 1][cell] = walls.least_viscosity + viscosity;
        columns.diffusivity[row + 1][cell] = walls.least_diffusivity + viscosity * frequencies.inverse_prandtl();
      };
    };
    scratch.solver.solve(block, columns.layers - 1, columns.work, {dissipation}, rows, uses);
  }
};

}  // namespace fieldscope::hydro

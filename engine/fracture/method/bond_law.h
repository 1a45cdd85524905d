#pragma once

// The linear peridynamic solid. With own stiffnesses a and stretches s, a particle holds the energy
//   ½ Σ a s² + ½ P Σ a s,   where the "pressure" P = bulk_share Σ a s / (shear_energy × volume).
// Where P is zero this is the bond-based prototype microelastic material.

#include "engine/fracture/method/sweeps.h"

namespace fieldscope::fracture {

template <class Real>
struct Strain {
  Real stretch;         ///< zero for a broken bond
  Vector3<Real> along;  ///< times `scale`, the gradient of the stretch
  Real scale;
};

/// s = |ξ + η| / |ξ| - 1
struct Finite {
  template <class Real>
  FS_HOST_DEVICE static Strain<Real> of(const Bond<Real>& bond, Vector3<Real> eta) {
    if constexpr (std::same_as<Real, double>) {
      Vector3<Real> along = bond.offset + eta;
      const Real square = dot(along, along);
      const Real scale = inverse_root(square * bond.square + tiny<Real>);
      return {bond.intact ? square * scale - 1 : 0, along, scale};
    } else {
      // That difference would drown small strains. With g = η · (2 ξ + η) / ξ², s = (g - s²) / 2 has them in full.
      Vector3<Real> along = bond.gradient + eta * bond.inverse_square;
      const Real growth = dot(eta, along + bond.gradient);
      const Real kept = bond.intact ? growth : 0;
      const Real square = 1 + 0.99999F * kept;  // positive even in a crushed bond
      const Real scale = inverse_root(square);
      const Real rough = square * scale - 1;
      return {(kept - rough * rough) / 2, along, scale};
    }
  }
};

/// s = ξ · η / ξ²
struct Small {
  template <class Real>
  FS_HOST_DEVICE static Strain<Real> of(const Bond<Real>& bond, Vector3<Real> eta) {
    const Real stretch = dot(bond.gradient, eta);
    return {bond.intact ? stretch : 0, bond.gradient, 1};
  }
};

/// Displacements, and what else the bonds' forces depend on.
template <class Kinematics, class Real, Terms terms = Terms::any>
struct Deformation {
  Vectors<Real> u;
  Real* pressure = nullptr;     ///< null in a bond-based body
  const float* rest = nullptr;  ///< null without prestress

  /// Less the stretch at rest. `here` is the particle's own displacement.
  FS_HOST_DEVICE Strain<Real> strain(const Bond<Real>& bond, Vector3<Real> here) const {
    Strain<Real> found = Kinematics::of(bond, u[bond.other] - here);
    if (terms == Terms::any && rest != nullptr) found.stretch -= bond.intact ? rest[bond.link] : 0;
    return found;
  }

  FS_HOST_DEVICE Real pressure_at(int i) const {
    return terms == Terms::pressure || (terms == Terms::any && pressure != nullptr) ? pressure[i] : 0;
  }

  template <class Sweep>
  FS_HOST_DEVICE static Real softened(Real value, const Family<Sweep>& family, const Bond<Real>& bond) {
    const BodyView& body = family.body;
    if (terms == Terms::any && body.integrity != nullptr)
      value *= body.integrity[body.state(family.i, bond.slot, bond.link)];
    return value;
  }

  /// The derivative of both ends' energies by the bond's stretch: a_i (s + P_i) + a_j (s + P_j).
  template <class Sweep>
  FS_HOST_DEVICE Real tension(const Family<Sweep>& family, const Bond<Real>& bond, Real stretch, Real here) const {
    if constexpr (terms == Terms::none) {
      return widened<Real>(bond.stiffness) * stretch;
    } else {
      const float own = family.body.own[bond.link];
      const Real both = widened<Real>(bond.intact ? own : 0) * (stretch + here) +
                        widened<Real>(bond.intact ? bond.stiffness - own : 0) * (stretch + pressure_at(bond.other));
      return softened(both, family, bond);
    }
  }
};

/// Calls `work` with a constant of the type `std::integral_constant<Terms, terms>`.
template <class Work>
void with_terms(Terms terms, const Work& work) {
  if (terms == Terms::none) work(std::integral_constant<Terms, Terms::none>{});
  if (terms == Terms::pressure) work(std::integral_constant<Terms, Terms::pressure>{});
  if (terms == Terms::any) work(std::integral_constant<Terms, Terms::any>{});
}

/// P for a sum Σ a s.
FS_HOST_DEVICE double pressure_from(const BodyView& body, int i, double weighted_stretch) {
  const Kind& kind = body.kind(i);
  return kind.bulk_share * weighted_stretch / (kind.shear_energy * body.volume(i));
}

template <class Kinematics, class Real, Terms terms, class Sweep>
FS_HOST_DEVICE void find_pressure(const Family<Sweep>& family, const Deformation<Kinematics, Real, terms>& state) {
  const Vector3<Real> here = state.u[family.i];
  Parts<Real> parts;
  family.add_up([&](const Bond<Real>& bond) {
    parts.of(bond) +=
        state.softened(widened<Real>(family.body.own[bond.link]), family, bond) * state.strain(bond, here).stretch;
  });
  const Real sum = Sweep::total(parts.sum());
  if (Sweep::leads()) state.pressure[family.i] = static_cast<Real>(pressure_from(family.body, family.i, sum));
}

template <class Kinematics, Terms terms = Terms::any>
struct FindPressure {
  Deformation<Kinematics, double, terms> state;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    find_pressure(family, state);
  }
};

template <class Real>
struct Pull {
  Vector3<Real> force;
  bool overstretched = false;
};

/// The force of all bonds on a particle, and whether any is stretched beyond `limit`.
template <class Kinematics, class Real, Terms terms, class Sweep>
FS_HOST_DEVICE Pull<Real> pull_on(const Family<Sweep>& family, const Deformation<Kinematics, Real, terms>& state,
                                  Real limit = INFINITY) {
  const Vector3<Real> here = state.u[family.i];
  const Real pressure = state.pressure_at(family.i);
  std::array<Parts<Real>, 3> force;
  Parts<Real> most;
  bool overstretched = false;
  family.add_up([&](const Bond<Real>& bond) {
    Strain<Real> strain = state.strain(bond, here);
    Vector3<Real> pull = strain.along * (state.tension(family, bond, strain.stretch, pressure) * strain.scale);
    force[0].of(bond) += pull.x;
    force[1].of(bond) += pull.y;
    force[2].of(bond) += pull.z;
    // CUDA compares doubles in one instruction, but needs three for the larger.
    if constexpr (std::same_as<Real, double> && Warp::lanes > 1) {
      overstretched = overstretched || strain.stretch > limit;
    } else {
      most.of(bond) = larger(most.of(bond), strain.stretch);
    }
  });
  return {Sweep::total(Vector3<Real>{force[0].sum(), force[1].sum(), force[2].sum()}),
          Sweep::any(overstretched || most.combined(Larger{}) > limit)};
}

/// Σ k ξ ξᵀ / ξ⁴, the force on a particle that is moved alone, by rows.
template <class Sweep>
FS_HOST_DEVICE std::array<Point3, 3> self_stiffness(const Family<Sweep>& family) {
  std::array<Point3, 3> rows{};
  family.for_each_intact([&](const Bond<double>& bond) {
    const double stiffness = Deformation<Small, double>::softened(bond.stiffness, family, bond);
    const Point3 pull = bond.gradient * stiffness;
    rows = {rows[0] + pull * bond.gradient.x, rows[1] + pull * bond.gradient.y, rows[2] + pull * bond.gradient.z};
  });
  return rows;
}

}  // namespace fieldscope::fracture

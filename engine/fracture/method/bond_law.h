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
      constexpr Real trifle = 0x1p-500;  // like `tiny`, but short enough to be part of an instruction
      Vector3<Real> along = bond.offset + eta;
      const Real square = trifle + along.x * along.x + along.y * along.y + along.z * along.z;
      const Real scale = inverse_root(square * bond.square);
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

  FS_HOST_DEVICE Real pressure_at(Index i) const {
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

/// Σ a s
struct WeightedStretches {
  static constexpr int size = 1;

  template <class Real, class Sweep, class State>
  FS_HOST_DEVICE static void add(std::array<Real, size>& sum, const Family<Sweep>& family, const State& state,
                                 const Bond<Real>& bond, const Strain<Real>& strain, Real /*pressure*/) {
    sum[0] += state.softened(widened<Real>(family.body.own[bond.link]), family, bond) * strain.stretch;
  }

  /// Combines the parts that a particle's threads have, and stores its pressure.
  template <class Real, class Sweep>
  FS_HOST_DEVICE static void store(const std::array<Real, size>& part, const Family<Sweep>& family, Real* pressure) {
    const Real sum = Sweep::total(part[0]);
    if (Sweep::leads()) pressure[family.i] = static_cast<Real>(pressure_from(family.body, family.i, sum));
  }
};

/// The force of a particle's bonds along each axis, and their greatest stretch to six digits.
struct Pulls {
  static constexpr int size = 4;

  template <class Real, class Sweep, class State>
  FS_HOST_DEVICE static void add(std::array<Real, size>& sum, const Family<Sweep>& family, const State& state,
                                 const Bond<Real>& bond, const Strain<Real>& strain, Real pressure) {
    Vector3<Real> pull = strain.along * (state.tension(family, bond, strain.stretch, pressure) * strain.scale);
    sum[0] += pull.x;
    sum[1] += pull.y;
    sum[2] += pull.z;
    sum[3] = roughly_larger(sum[3], strain.stretch);
  }

  /// These two combine the parts that a particle's threads have.
  template <class Sweep, class Real>
  FS_HOST_DEVICE static Vector3<Real> force(const std::array<Real, size>& part) {
    return Sweep::total(Vector3<Real>{part[0], part[1], part[2]});
  }
  template <class Sweep, class Real>
  FS_HOST_DEVICE static bool exceeds(const std::array<Real, size>& part, Real stretch) {
    return Sweep::any(part[3] > stretch);
  }

 private:
  /// CUDA needs three instructions for the larger of two doubles, and one for that of their upper halves.
  template <class Real>
  FS_HOST_DEVICE static Real roughly_larger(Real positive, Real other) {
#ifdef __CUDA_ARCH__
    if constexpr (std::same_as<Real, double>)
      return __hiloint2double(larger(__double2hiint(positive), __double2hiint(other)), 0);
#endif
    return larger(positive, other);
  }
};

/// The sum of `WeightedStretches` or `Pulls` over the bonds that this thread sees.
template <class Summand, class Sweep, class Kinematics, class Real, Terms terms>
FS_HOST_DEVICE std::array<Real, Summand::size> add_up(const Family<Sweep>& family,
                                                      const Deformation<Kinematics, Real, terms>& state) {
  const Vector3<Real> here = state.u[family.i];
  const Real pressure = state.pressure_at(family.i);
  std::array<Real, Summand::size> sum{};
  family.for_each_bond(
      [&](const Bond<Real>& bond) { Summand::add(sum, family, state, bond, state.strain(bond, here), pressure); });
  return sum;
}

template <class Kinematics, Terms terms = Terms::any>
struct FindPressure {
  using Summand = WeightedStretches;

  Deformation<Kinematics, double, terms> deformation;

  FS_HOST_DEVICE bool is_due() const { return true; }
  FS_HOST_DEVICE auto state(const BodyView& /*body*/) const { return deformation; }

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family, const std::array<double, Summand::size>& sum) const {
    Summand::store(sum, family, deformation.pressure);
  }
};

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

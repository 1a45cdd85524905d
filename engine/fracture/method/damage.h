#pragma once

#include "engine/fracture/method/bond_law.h"
#include "engine/fracture/method/softening.h"

namespace fieldscope::fracture {

struct Strength {
  double onset = never;
  double critical = never;

  FS_HOST_DEVICE bool is_brittle() const { return onset == critical; }

  /// A bond is as weak as its weaker end, unless either may not fail.
  FS_HOST_DEVICE static Strength between(const Kind& a, const Kind& b) {
    if (a.no_fail || b.no_fail) return {};
    const Kind& weaker = a.onset < b.onset || (a.onset == b.onset && a.critical < b.critical) ? a : b;
    return {weaker.onset, weaker.critical};
  }
};

/// Softens and breaks a particle's bonds for their stretches in `state`, and books the energy that they would have
/// held between that and `next`. Both ends of a bond come to the same verdict, so neither writes for the other.
/// Brittle bonds may exceed their strength by the factor `grace`. Returns whether anything has changed.
template <class Kinematics, class Real, class Sweep>
FS_HOST_DEVICE bool weaken(const Family<Sweep>& family, const Deformation<Kinematics, Real>& state, Vectors<Real> next,
                           double grace = 1) {
  const BodyView& body = family.body;
  const int i = family.i;
  const Vector3<Real> here = state.u[i];
  const Deformation<Kinematics, Real> later{next, nullptr, state.rest};
  Real released = 0;
  Real relieved = 0;  // the fall of Σ a s
  bool changed = false;
  family.for_each_intact([&](const Bond<Real>& bond) __attribute__((always_inline)) {
    const Real stretch = state.strain(bond, here).stretch;
    const Strength strength = Strength::between(body.kind(i), body.kind(bond.other));
    if (stretch <= strength.onset * (strength.is_brittle() ? grace : 1)) return;
    const Real before = state.softened(1, family, bond);
    const auto after = static_cast<float>(Softening::integrity(stretch, strength.onset, strength.critical));
    if (after >= before) return;
    if (body.integrity != nullptr) body.integrity[body.state(i, bond.slot, bond.link)] = after;
    if (after == 0) atomic_clear_bit(body.word(i, bond.slot), bond.slot % 32);
    const Real lost = body.own[bond.link] * (before - after);
    const Real next_stretch = later.strain(bond, next[i]).stretch;
    released += lost * (stretch * next_stretch + (stretch + next_stretch) * state.pressure_at(i)) / 2;
    relieved += lost * stretch;
    changed = true;
  });
  if (!Sweep::any(changed)) return false;
  released = Sweep::total(released);
  relieved = Sweep::total(relieved);
  if (Sweep::leads()) body.released[i] += released - pressure_from(body, i, relieved) * relieved / 2;
  return true;
}

}  // namespace fieldscope::fracture

#pragma once

#include "engine/fracture/method/damage.h"
#include "engine/fracture/method/equilibrium.h"

namespace fieldscope::fracture {

FS_HOST_DEVICE Point3 where_free(Point3 value, Point3 mobility) {
  return {mobility.x > 0 ? value.x : 0, mobility.y > 0 ? value.y : 0, mobility.z > 0 ? value.z : 0};
}

/// The inverse of the stiffness matrix's diagonal.
struct FindMobility {
  Vectors<double> mobility;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const std::array<Point3, 3> rows = self_stiffness(family);
    const double least = 1e-9 * family.body.kind(family.i).shear_energy;
    Point3 inverse;
    unrolled<3>([&](int axis) { inverse[axis] = rows[axis][axis] > least ? 1 / rows[axis][axis] : 0; });
    mobility.set(family.i, inverse);
  }
};

struct Hold {
  LoadsView loads;
  Instant instant;
  Vectors<double> u;
  Vectors<double> mobility;

  FS_HOST_DEVICE void operator()(Index k) const {
    const int i = loads.particles[k];
    const Action action = loads.action_on(static_cast<int>(k), instant);
    Point3 displacement = u[i];
    Point3 free = mobility[i];
    unrolled<3>([&](int axis) {
      if (!action.held[axis]) return;
      displacement[axis] = action.target[axis];
      free[axis] = 0;
    });
    u.set(i, displacement);
    mobility.set(i, free);
  }
};

/// The bonds' force. With `mobility` it is K u along the free axes instead, and is skipped once the search has ended.
template <Terms terms>
struct FindForce {
  using Summand = Pulls;

  Deformation<Small, double, terms> deformation;
  Vectors<double> force;
  Vectors<double> mobility;
  const Iteration* iteration = nullptr;

  FS_HOST_DEVICE bool is_due() const { return iteration == nullptr || iteration->search == Search::going_on; }
  FS_HOST_DEVICE auto state(const BodyView& /*body*/) const { return deformation; }

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family, const std::array<double, Summand::size>& sum) const {
    const Point3 pull = Pulls::force<Sweep>(sum);
    if (Sweep::leads()) force.set(family.i, iteration == nullptr ? pull : where_free(pull * -1.0, mobility[family.i]));
  }
};

struct AddLoads {
  LoadsView loads;
  Instant instant;
  Vectors<double> force;

  FS_HOST_DEVICE void operator()(Index k) const {
    const int i = loads.particles[k];
    const Point3 unbalanced = force[i] + loads.action_on(static_cast<int>(k), instant).force;
    force.set(i, unbalanced);
    loads.reactions[k] = unbalanced * -1.0;
  }
};

// The kernels below take vectors as plain arrays of numbers.

struct DropHeld {
  const double* mobility;
  double* residual;
  FS_HOST_DEVICE void operator()(Index k) const { residual[k] = mobility[k] > 0 ? residual[k] : 0; }
};

struct Extrapolate {
  const double* earlier;
  const double* last;
  double* guess;
  FS_HOST_DEVICE void operator()(Index k) const { guess[k] = 2 * last[k] - earlier[k]; }
};

struct Product {
  const double* a;
  const double* b;
  FS_HOST_DEVICE double operator()(Index k) const { return a[k] * b[k]; }
};

struct Conjugates {
  double* u;
  double* residual;
  double* trial;  ///< z = M⁻¹ r
  double* trial_force;
  double* direction;
  double* direction_force;
  Iteration* iteration;
};

struct Descend : Conjugates {
  FS_HOST_DEVICE void operator()(Index k) const {
    const Iteration now = *iteration;
    if (now.search != Search::going_on) return;
    direction[k] = trial[k] + now.turn * direction[k];
    direction_force[k] = trial_force[k] + now.turn * direction_force[k];
    u[k] += now.step * direction[k];
    residual[k] -= now.step * direction_force[k];
  }
};

struct InnerProductTerm : Conjugates {
  FS_HOST_DEVICE InnerProducts operator()(Index k) const { return {residual[k] * trial[k], trial_force[k] * trial[k]}; }
};

struct ChooseStep {
  Iteration* iteration;

  FS_HOST_DEVICE void operator()(const InnerProducts& sums) const {
    Iteration& now = *iteration;
    if (now.search != Search::going_on) return;
    const bool first = now.count++ == 0;
    now.turn = first ? 0 : sums.error / now.error;
    const double curvature = sums.curvature - (first ? 0 : now.turn * sums.error / now.step);
    now.step = sums.error / curvature;
    now.error = sums.error;
    now.least_error = first ? sums.error : smaller(now.least_error, sums.error);
    if (sums.error <= now.target) {
      now.search = Search::found;
    } else if (curvature <= 0 || sums.error >= 1e9 * now.least_error || std::isnan(curvature)) {
      now.search = Search::hopeless;
    }
  }
};

/// The largest ratio of a brittle bond's stretch to its strength.
struct FindOverload {
  Deformation<Small, double> state;
  double* ratios;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const BodyView& body = family.body;
    const Point3 here = state.u[family.i];
    double ratio = 0;
    family.for_each_intact([&](const Bond<double>& bond) {
      const double stretch = state.strain(bond, here).stretch;
      if (stretch <= smaller(body.kind(family.i).onset, body.kind(bond.other).onset)) return;
      const Strength strength = Strength::between(body.kind(family.i), body.kind(bond.other));
      if (strength.is_brittle()) ratio = larger(ratio, stretch / strength.onset);
    });
    ratios[family.i] = ratio;
  }
};

struct WeakenAtRest {
  Deformation<Small, double> state;
  double grace;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    weaken(family, state, state.u, grace);
  }
};

}  // namespace fieldscope::fracture

#include <algorithm>

#include "engine/fracture/method/damage.h"
#include "engine/fracture/method/gradient.h"
#include "engine/fracture/method/sums.h"
#include "engine/fracture/method/wear.h"

namespace fieldscope::fracture {
namespace {

constexpr float at_once = 1e25F;  // the rate of a bond that is overstretched
constexpr float worn_out = 1 - 1e-5F;

/// What wear depends on around each particle. Values for the states of a cycle follow each other.
struct Surroundings {
  std::uint8_t* has_lost_bonds;
  float* openings;      ///< of a crack within its horizon, from -1 for shut to 1 for open; zero without one
  Gradient* gradients;  ///< null on a lattice
};

struct Survey {
  Cycle cycle;
  Surroundings found;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const BodyView& body = family.body;
    const int i = family.i;
    found.has_lost_bonds[i] = body.broken_bonds(i) > 0;
    bool near_crack = false;
    if (found.has_lost_bonds[i])
      family.for_each_bond([&](const Bond<double>& bond) { near_crack |= body.is_on_crack(bond.other); });
    for (Index k = 0; k < cycle.count; ++k) {
      const Deformation<Small, double> state{cycle.states.later(k), nullptr, body.rest};
      found.openings[k * body.count + i] = near_crack ? opening(family, state) : 0;
      if (found.gradients == nullptr) continue;
      GradientFit fit;
      family.for_each_intact([&](const Bond<double>& bond) { fit.add(bond, state.u[bond.other] - state.u[i], 1); });
      found.gradients[k * body.count + i] = fit.gradient(body.dimension);
    }
  }

  template <class Sweep>
  FS_HOST_DEVICE static float opening(const Family<Sweep>& family, const Deformation<Small, double>& state) {
    double net = 0;
    double gross = tiny<double>;
    family.for_each_bond([&](Bond<double> bond) {
      if (std::exchange(bond.intact, true) || bond.stiffness == 0) return;
      const double stretch = state.strain(bond, state.u[family.i]).stretch;
      net += stretch;
      gross += std::abs(stretch);
    });
    return static_cast<float>(net / gross);
  }
};

struct Swing {
  double lowest = never;
  double highest = -never;

  FS_HOST_DEVICE void include(double stretch) { *this = {smaller(lowest, stretch), larger(highest, stretch)}; }
};

FS_HOST_DEVICE float rate_by(const WearLaw& law, double range) {
  if (range <= law.threshold || law.reference == never) return 0;
  return smaller(std::pow(static_cast<float>(range / law.reference), static_cast<float>(law.exponent)), at_once);
}

/// A tensile mean adds harm after Smith, Watson and Topper, and a compressive one earns no credit.
FS_HOST_DEVICE double reversed_range(Swing swing) {
  const double range = swing.highest - swing.lowest;
  return root(larger(2 * swing.highest, range) * range);
}

struct FindRates {
  Cycle cycle;
  Surroundings around;
  const float* wear;
  float* rates;
  double* fastest;
  double* most_urgent;

  /// Off the lattice single stretches scatter, which the steep S-N law would magnify.
  FS_HOST_DEVICE double smoothed(const BodyView& body, const Bond<double>& bond, Index here, Index there) const {
    const Point3 eta = around.gradients[here].along(bond.offset) + around.gradients[there].along(bond.offset);
    return dot(bond.gradient, eta) / 2 - (body.rest == nullptr ? 0 : body.rest[bond.link]);
  }

  FS_HOST_DEVICE float rate_of(const BodyView& body, int i, const Bond<double>& bond) const {
    const Kind& kind = body.kind(i);
    const Kind& other_kind = body.kind(bond.other);
    if (kind.no_fail || other_kind.no_fail) return 0;
    Swing smooth;
    Swing tensile;  // a crack grows only by this, and not while it is pressed shut
    for (Index k = 0; k < cycle.count; ++k) {
      const Deformation<Small, double> state{cycle.states.later(k), nullptr, body.rest};
      const Index here = k * body.count + i;
      const Index there = k * body.count + bond.other;
      const double stretch = state.strain(bond, state.u[i]).stretch;
      const double even = around.gradients == nullptr ? stretch : smoothed(body, bond, here, there);
      for (const double factor : {1.0, cycle.ratio}) {
        const bool shut = factor * (around.openings[here] + around.openings[there]) < -0.7 * std::abs(factor);
        smooth.include(factor * even);
        tensile.include(shut ? 0 : larger(factor * stretch, 0.0));
      }
    }
    if (tensile.highest > Strength::between(kind, other_kind).critical) return at_once;
    const bool cracking = around.has_lost_bonds[i] != 0 || around.has_lost_bonds[bond.other] != 0;
    const auto rate_in = [&](const Kind& end) {
      if (cracking && end.propagation.reference != never)
        return rate_by(end.propagation, tensile.highest - tensile.lowest);
      return rate_by(end.initiation, reversed_range(smooth));
    };
    return &kind == &other_kind ? rate_in(kind) : larger(rate_in(kind), rate_in(other_kind));
  }

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    float largest = 0;
    float urgency = 0;
    family.for_each_intact([&](const Bond<double>& bond) {
      const Index state = family.body.state(family.i, bond.slot, bond.link);
      const float rate = rates[state] = rate_of(family.body, family.i, bond);
      largest = larger(largest, rate);
      urgency = larger(urgency, rate / (1 - wear[state]));
    });
    fastest[family.i] = largest;
    most_urgent[family.i] = urgency;
  }
};

struct WearOn {
  const float* rates;
  const double* fastest;
  double cycles;
  float* wear;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    if (fastest[family.i] == 0) return;
    family.for_each_intact([&](const Bond<double>& bond) {
      const Index state = family.body.state(family.i, bond.slot, bond.link);
      wear[state] += static_cast<float>(rates[state] * cycles);
      if (wear[state] >= worn_out) atomic_clear_bit(family.body.word(family.i, bond.slot), bond.slot % 32);
    });
  }
};

}  // namespace

Wear::Wear(Body& body)
    : body_(body),
      wear_(body.executor(), body.states()),
      rates_(body.executor(), body.states()),
      fastest_(body.executor(), body.count()),
      most_urgent_(body.executor(), body.count()) {}

Wear::Jump Wear::jump(const Cycle& cycle, double share, double most_cycles) {
  const Executor& exec = body_.executor();
  const Index values = Index{cycle.count} * body_.count();
  auto has_lost_bonds = Buffer<std::uint8_t>::unset(exec, body_.count());
  auto openings = Buffer<float>::unset(exec, values);
  auto gradients = Buffer<Gradient>::unset(exec, body_.model().on_lattice ? 0 : values);
  const Surroundings around{has_lost_bonds.data(), openings.data(), gradients.data()};
  sweep_with(ListSweep<double>{}, "fracture.survey", body_, Survey{cycle, around});
  sweep_with(ListSweep<double>{}, "fracture.wear_rates", body_,
             FindRates{cycle, around, wear_.data(), rates_.data(), fastest_.data(), most_urgent_.data()});
  const double to_first_break = 1 / largest_of(most_urgent_);
  const double cycles = std::min(most_cycles, std::max(to_first_break, share / largest_of(fastest_)));
  sweep_with(ListSweep<double>{}, "fracture.wear", body_, WearOn{rates_.data(), fastest_.data(), cycles, wear_.data()});
  return {cycles, cycles >= to_first_break};
}

}  // namespace fieldscope::fracture

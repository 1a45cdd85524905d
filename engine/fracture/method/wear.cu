#include <algorithm>

#include "engine/fracture/method/damage.h"
#include "engine/fracture/method/sums.h"
#include "engine/fracture/method/wear.h"

namespace fieldscope::fracture {
namespace {

constexpr float at_once = 1e25F;  // the rate of a bond that is overstretched
constexpr float worn_out = 1 - 1e-5F;

struct MarkCracked {
  BodyView body;
  std::uint8_t* cracked;
  FS_HOST_DEVICE void operator()(Index i) const { cracked[i] = body.broken_bonds(static_cast<int>(i)) > 0; }
};

FS_HOST_DEVICE float rate_by(const WearLaw& law, double range) {
  if (range <= law.threshold || law.reference == never) return 0;
  return smaller(std::pow(static_cast<float>(range / law.reference), static_cast<float>(law.exponent)), at_once);
}

/// Beside a crack only the tensile part of the range counts, since the crack closes under the rest. Elsewhere a
/// tensile mean adds harm after Smith, Watson and Topper, and a compressive one earns no credit.
FS_HOST_DEVICE float rate_in(const Kind& kind, bool near_crack, double lowest, double highest) {
  if (near_crack && kind.propagation.reference != never)
    return rate_by(kind.propagation, larger(highest, 0.0) - larger(lowest, 0.0));
  return rate_by(kind.initiation, root(larger(2 * highest, highest - lowest) * (highest - lowest)));
}

struct FindRates {
  Cycle cycle;
  const std::uint8_t* cracked;
  const float* wear;
  float* rates;
  double* fastest;
  double* most_urgent;

  FS_HOST_DEVICE float rate_of(const BodyView& body, int i, const Bond<double>& bond) const {
    const Kind& here = body.kind(i);
    const Kind& there = body.kind(bond.other);
    if (here.no_fail || there.no_fail) return 0;
    double lowest = never;
    double highest = -never;
    for (int k = 0; k < cycle.count; ++k) {
      const Deformation<Small, double> state{cycle.states.later(k), nullptr, body.rest};
      const double stretch = state.strain(bond, state.u[i]).stretch;
      lowest = smaller(lowest, smaller(stretch, stretch * cycle.ratio));
      highest = larger(highest, larger(stretch, stretch * cycle.ratio));
    }
    if (highest > Strength::between(here, there).critical) return at_once;
    const bool near_crack = cracked[i] != 0 || cracked[bond.other] != 0;
    const float rate = rate_in(here, near_crack, lowest, highest);
    return &here == &there ? rate : larger(rate, rate_in(there, near_crack, lowest, highest));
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
      cracked_(body.executor(), body.count()),
      fastest_(body.executor(), body.count()),
      most_urgent_(body.executor(), body.count()) {}

Wear::Jump Wear::jump(const Cycle& cycle, double share, double most_cycles) {
  body_.executor().for_each("fracture.mark_cracked", body_.count(), MarkCracked{body_.view(), cracked_.data()});
  sweep_with(ListSweep<double>{}, "fracture.wear_rates", body_,
             FindRates{cycle, cracked_.data(), wear_.data(), rates_.data(), fastest_.data(), most_urgent_.data()});
  const double to_first_break = 1 / largest_of(most_urgent_);
  const double cycles = std::min(most_cycles, std::max(to_first_break, share / largest_of(fastest_)));
  sweep_with(ListSweep<double>{}, "fracture.wear", body_, WearOn{rates_.data(), fastest_.data(), cycles, wear_.data()});
  return {cycles, cycles >= to_first_break};
}

}  // namespace fieldscope::fracture

#include "engine/fracture/method/lattice_sweeps.h"
#include "engine/fracture/method/observer.h"
#include "engine/fracture/method/stress.h"
#include "engine/fracture/method/sums.h"

namespace fieldscope::fracture {
namespace {

/// The energy with the products of two steps' stretches for the squares: the form that leapfrog steps conserve.
template <class Kinematics>
struct FindEnergy {
  Snapshot snapshot;
  double* energies;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const BodyView& body = family.body;
    const Deformation<Kinematics, double> now{snapshot.u, nullptr, body.rest};
    const Deformation<Kinematics, double> before{snapshot.before, nullptr, body.rest};
    const Point3 here = now.u[family.i];
    const Point3 earlier = before.u[family.i];
    Point3 sums;
    family.for_each_bond([&](const Bond<double>& bond) {
      const double first = now.strain(bond, here).stretch;
      const double second = before.strain(bond, earlier).stretch;
      const double own = now.softened(body.own[bond.link], family, bond);
      sums = sums + Point3{first, second, first * second} * own;
    });
    energies[family.i] = (sums.z + pressure_from(body, family.i, sums.x) * sums.y) / 2;
  }
};

struct BrokenBonds {
  BodyView body;
  FS_HOST_DEVICE std::int64_t operator()(Index i) const { return body.broken_bonds(static_cast<int>(i)); }
};

template <class Kinematics, Terms terms>
struct FillFields {
  Snapshot snapshot;
  FieldArrays fields;
  double spacing;
  double unit_volume;

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family) const {
    const BodyView& body = family.body;
    const int i = family.i;
    const Deformation<Kinematics, double, terms> state{snapshot.u, nullptr, body.rest};
    const Point3 here = state.u[i];
    StressSum sum;
    float softness = 0;
    float wear = 0;
    family.for_each_bond([&](const Bond<double>& bond) {
      const double kept = state.softened(1, family, bond);
      const float own = body.own[bond.link];
      sum.add<terms != Terms::none>(kept * widened<double>(bond.intact ? own : 0), state.strain(bond, here),
                                    bond.square);
      if (terms == Terms::any && bond.intact) softness += static_cast<float>(1 - kept);
    });
    if (snapshot.wear != nullptr) {
      family.for_each_bond(
          [&](const Bond<double>& bond) { wear = larger(wear, snapshot.wear[body.state(i, bond.slot, bond.link)]); });
    }

    const auto put = [i](float* array, double value) {
      if (array != nullptr) array[i] = static_cast<float>(value);
    };
    const Stress stress = sum.stress(body, i, unit_volume);
    unrolled<3>([&](int axis) { put(fields.displacement[axis], here[axis] * spacing); });
    unrolled<6>([&](int k) { put(fields.stress[k], stress[k]); });
    put(fields.distance, root(dot(here, here)) * spacing);
    put(fields.damage, (body.broken_bonds(i) + softness) / larger(body.rows[i].bonds, 1));
    put(fields.wear, smaller(wear, 1.0F));
    put(fields.von_mises, von_mises(stress));
    put(fields.principal, largest_principal(stress));
    if (snapshot.time_step > 0)
      put(fields.speed, root(dot(snapshot.velocity[i], snapshot.velocity[i])) * spacing / snapshot.time_step);
  }
};

template <class Kinematics>
struct LocalStates {
  BodyView body;
  Deformation<Kinematics, double> state;
  double spacing;
  double unit_volume;

  FS_HOST_DEVICE LocalState at(int i) const {
    const ListSweep<double> sweep;
    const Family<ListSweep<double>> family{sweep, body, i};
    const Point3 here = state.u[i];
    StressSum sum;
    GradientFit fit;
    family.for_each_intact([&](const Bond<double>& bond) {
      const double kept = state.softened(1, family, bond);
      sum.add<true>(kept * body.own[bond.link], state.strain(bond, here), bond.square);
      fit.add(bond, state.u[bond.other] - here, kept);
    });
    const double volume = body.volume(i) * unit_volume;
    return {here * spacing, fit.gradient(body.dimension), sum.stress(body, i, unit_volume),
            sum.energy(body, i) / volume,
            Pulls::force<ListSweep<double>>(add_up<Pulls>(family, state)) * (1 / (spacing * volume))};
  }
};

template <class States>
struct PickStates {
  States states;
  const std::int32_t* particles;
  LocalState* found;

  FS_HOST_DEVICE void operator()(Index k) const { found[k] = states.at(particles[k]); }
};

/// J = ∫ (σ ∂u) · ∇q - W ∂q + q f · ∂u, with ∂ along the heading. The bonds' force f stands for inertia and loads.
template <class States>
struct ShareOfJ {
  States states;
  Ring ring;
  Point3 heading;
  TipLoading* shares;

  FS_HOST_DEVICE void operator()(Index index) const {
    const auto i = static_cast<int>(index);
    const auto [weight, slope] = ring.weight_at(states.body.places[i].point());
    shares[i] = {};
    if (weight == 0) return;
    const LocalState state = states.at(i);
    const Point3 change = state.gradient.along(heading);
    const Point3 flux = traction(state.stress, change) - heading * state.energy_density;
    const double density = dot(flux, slope) / states.spacing + dot(state.force_density, change) * weight;
    shares[i] = {density * states.body.volume(i) * states.unit_volume,
                 weight * (state.stress[0] + state.stress[1] + state.stress[2]), weight * von_mises(state.stress)};
  }
};

template <class Work>
void with_kinematics(const Snapshot& snapshot, const Work& work) {
  snapshot.time_step > 0 ? work(Finite{}) : work(Small{});
}

}  // namespace

Observer::Observer(const Body& body)
    : body_(body),
      scratch_(body.executor(), body.count()),
      pressure_(body.executor(), body.is_state_based() ? body.count() : 0) {}

double Observer::strain_energy(const Snapshot& snapshot) {
  with_kinematics(snapshot, [&]<class Kinematics>(Kinematics) {
    sweep_by_particle<double>("fracture.energy", body_, FindEnergy<Kinematics>{snapshot, scratch_.data()});
  });
  return sum_of(scratch_);
}

double Observer::released_energy() const { return sum_of(body_.executor(), body_.view().released, body_.count()); }

std::int64_t Observer::broken_bonds() const {
  const BrokenBonds ends{body_.view()};
  return body_.executor().reduce("fracture.broken", body_.count(), std::int64_t{}, ends, std::plus{}) / 2;
}

template <class Work>
void Observer::with_local_states(const Snapshot& snapshot, const Work& work) {
  with_kinematics(snapshot, [&]<class Kinematics>(Kinematics) {
    const Deformation<Kinematics, double> state{snapshot.u, pressure_.data(), body_.view().rest};
    if (body_.is_state_based()) sum_over_bonds<double>("fracture.dilate", body_, FindPressure<Kinematics>{state});
    work(LocalStates<Kinematics>{body_.view(), state, body_.model().spacing, body_.model().unit_volume});
  });
}

TipLoading Observer::loading_in(const Snapshot& snapshot, const Ring& ring, Point3 heading) {
  const Executor& exec = body_.executor();
  auto shares = Buffer<TipLoading>::unset(exec, body_.count());
  with_local_states(snapshot, [&]<class States>(const States& states) {
    exec.for_each("fracture.j_integral", body_.count(), ShareOfJ<States>{states, ring, heading, shares.data()});
  });
  return exec.reduce("fracture.tip", body_.count(), TipLoading{}, ArrayTerm<TipLoading>{shares.data()}, std::plus{});
}

std::vector<LocalState> Observer::states_of(const Snapshot& snapshot, std::span<const std::int32_t> particles) {
  if (particles.empty()) return {};
  const Executor& exec = body_.executor();
  const Buffer<std::int32_t> listed(exec, particles);
  auto found = Buffer<LocalState>::unset(exec, particles.size());
  with_local_states(snapshot, [&]<class States>(const States& states) {
    exec.for_each("fracture.local_states", std::ssize(particles),
                  PickStates<States>{states, listed.data(), found.data()});
  });
  return found.download();
}

void Observer::fill(const Snapshot& snapshot, const FieldArrays& fields) {
  const Model& model = body_.model();
  const auto fill_as = [&]<class Work>(Work) {
    sweep_by_particle<double>("fracture.fields", body_, Work{snapshot, fields, model.spacing, model.unit_volume});
  };
  if (snapshot.time_step == 0) {
    fill_as(FillFields<Small, Terms::any>{});
  } else {
    with_terms(body_.terms(), [&](auto terms) { fill_as(FillFields<Finite, terms>{}); });
  }
}

}  // namespace fieldscope::fracture

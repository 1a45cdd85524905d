#include <algorithm>

#include "engine/base/errors.h"
#include "engine/base/stopwatch.h"
#include "engine/fracture/method/equilibrium_kernels.h"
#include "engine/fracture/method/lattice_sweeps.h"
#include "engine/fracture/method/sums.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {
namespace {

enum VectorName { displacement, residual, trial, trial_force, direction, direction_force, vector_count };

constexpr std::int64_t most_iterations = 50'000;

Conjugates conjugates_of(Vectors<double> all, Iteration* iteration) {
  const auto at = [&](VectorName name) { return all.later(name).data; };
  return {at(displacement), at(residual), at(trial), at(trial_force), at(direction), at(direction_force), iteration};
}

void find_force(const Body& body, const FindForce<Terms::any>& kernel) {
  with_terms(body.terms(), [&]<Terms terms>(std::integral_constant<Terms, terms>) {
    const Deformation<Small, double, terms> state{kernel.deformation.u, kernel.deformation.pressure,
                                                  kernel.deformation.rest};
    if constexpr (terms != Terms::none) {
      if (body.is_state_based()) sum_over_bonds<double>("fracture.dilate", body, FindPressure<Small, terms>{state});
    }
    sum_over_bonds<double>("fracture.force", body,
                           FindForce<terms>{state, kernel.force, kernel.mobility, kernel.iteration});
  });
}

}  // namespace

Equilibrium::Equilibrium(Body& body, const DeviceLoads& loads, double tolerance)
    : body_(body),
      loads_(loads.view()),
      tolerance_(tolerance),
      exec_(body.executor()),
      vectors_(body, vector_count),
      mobility_(body),
      pressure_(exec_, body.is_state_based() ? body.count() : 0),
      scratch_(exec_, body.count()),
      iteration_(exec_, 1),
      partial_sums_(exec_, Executor::partial_results),
      coarse_(body, mobility_.view()),
      free_motions_(body.model()) {}

void Equilibrium::extrapolate(Vectors<double> earlier, Vectors<double> last) {
  exec_.for_each("fracture.extrapolate", std::ssize(mobility_), Extrapolate{earlier.data, last.data, vectors_.data()});
}

void Equilibrium::multiply() {
  find_force(body_, {{vector(trial), pressure_.data()}, vector(trial_force), mobility_.view(), iteration_.data()});
}

void Equilibrium::find_direction() {
  coarse_.precondition(vector(residual), vector(trial));
  multiply();
  exec_.reduce_then("fracture.inner_products", std::ssize(mobility_), InnerProducts{},
                    InnerProductTerm{conjugates_of(vectors_.view(), iteration_.data())}, std::plus{},
                    partial_sums_.data(), ChooseStep{iteration_.data()});
}

void Equilibrium::begin(Instant instant) {
  progress_.instant = instant;
  progress_.iterations_at_begin = progress_.iterations;
  if (!std::exchange(mobility_is_current_, true))
    sweep_by_particle<double>("fracture.mobility", body_, FindMobility{mobility_.view()});
  exec_.for_each("fracture.hold", loads_.count, Hold{loads_, instant, displacements(), mobility_.view()});

  const auto since_assembly = static_cast<double>(progress_.iterations - progress_.assembled_at);
  if (progress_.assembled_at < 0 || (progress_.damaged_since != 0 && since_assembly > 5 * coarse_.assembly_cost())) {
    iteration_.upload(std::array{Iteration{}});
    coarse_.assemble(vector(trial), vector(trial_force), [this] { multiply(); });
    progress_.assembled_at = progress_.iterations;
    progress_.damaged_since = 0;
  }
  start_from_residual(1);
}

/// A body that moves or expands freely holds no energy, so the errors of the first guesses set a floor to the target.
void Equilibrium::start_from_residual(double slack) {
  const Index size = std::ssize(mobility_);
  find_force(body_, {{displacements(), pressure_.data(), body_.view().rest}, vector(residual)});
  const double twice_energy =
      std::abs(exec_.reduce("fracture.work", size, 0.0, Product{vectors_.data(), vector(residual).data}, std::plus{}));
  progress_.energy = twice_energy / 2;
  relieve_imbalance(body_, free_motions_, loads_, progress_.instant, vector(residual));
  exec_.for_each("fracture.add_loads", loads_.count, AddLoads{loads_, progress_.instant, vector(residual)});
  exec_.for_each("fracture.drop_held", size, DropHeld{mobility_.data(), vector(residual).data});

  const auto target = [&] {
    return slack * tolerance_ * tolerance_ * std::max(twice_energy, 1e-4 * progress_.largest_first_error);
  };
  iteration_.upload(std::array{Iteration{.target = target()}});
  find_direction();
  Iteration first = iteration_.download().front();
  if (first.error <= progress_.largest_first_error) return;
  progress_.largest_first_error = first.error;
  first.target = target();
  iteration_.upload(std::array{first});
}

Search Equilibrium::iterate(double seconds) {
  const int at_once = exec_.device().is_cuda() ? 8 : 1;
  const auto some_iterations = [&] {
    for (int k = 0; k < at_once; ++k) {
      exec_.for_each("fracture.descend", std::ssize(mobility_),
                     Descend{conjugates_of(vectors_.view(), iteration_.data())});
      find_direction();
    }
  };
  for (const Stopwatch spent;;) {
    const Iteration now = iteration_.download().front();
    if (progress_.iterations + now.count - progress_.iterations_at_begin > most_iterations)
      throw NoEquilibrium(displacements());
    if (now.search == Search::going_on) {
      if (spent.seconds() > seconds) return Search::going_on;
      exec_.repeat(recording_, 1, some_iterations);
      continue;
    }
    progress_.iterations += now.count;
    if (now.search == Search::hopeless || now.count == 1) return now.search;
    start_from_residual(2);  // the answer's own energy and true residual decide, and give the reactions
  }
}

bool Equilibrium::weaken() {
  const Deformation<Small, double> state{displacements(), pressure_.data(), body_.view().rest};
  if (body_.is_state_based()) sum_over_bonds<double>("fracture.dilate", body_, FindPressure<Small>{state});
  sweep_by_particle<double>("fracture.overload", body_, FindOverload{state, scratch_.data()});
  const double overload = largest_of(scratch_);
  if (overload <= 1 && body_.view().integrity == nullptr) return false;
  sweep_with(WarpSweep<double>{}, "fracture.weaken", body_, WeakenAtRest{state, std::max(1.0, 0.95 * overload)});
  note_damage();
  return overload > 1;
}

void Equilibrium::note_damage() {
  mobility_is_current_ = false;
  progress_.damaged_since = 1;
}

template <class Each>
void Equilibrium::list_state(const Each& each) {
  each("conjugates", vectors_);
  each("mobility", mobility_);
  each("iteration", iteration_);
  each("coarse_inverse", coarse_.inverse());
}

void Equilibrium::save(Archive& checkpoint) {
  list_state(Saving{checkpoint});
  checkpoint.put("equilibrium", std::vector{progress_});
}

void Equilibrium::restore(const Archive& checkpoint) {
  list_state(Restoring{checkpoint});
  progress_ = checkpoint.get<Progress>("equilibrium", 1).front();
}

}  // namespace fieldscope::fracture

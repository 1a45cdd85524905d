#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/fracture/analyses/analysis.h"
#include "engine/fracture/method/equilibrium.h"
#include "engine/fracture/method/observer.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {
namespace {

/// In each load step it finds the equilibrium and weakens bonds in turn, until they have settled.
class QuasiStatic final : public Analysis {
 public:
  QuasiStatic(Body& body, DeviceLoads& loads, const Settings& settings)
      : body_(body),
        settings_(settings.analysis),
        duration_(settings.duration()),
        equilibrium_(body, loads, settings_.tolerance),
        observer_(body),
        states_(body, 3) {}

  Stride advance(double seconds) override {
    if (state_.phase == Phase::ended) return {.done = true};
    if (state_.phase == Phase::settled) {
      ++state_.step;
      equilibrium_.extrapolate(stored(earlier), stored(last));
    }
    if (state_.phase != Phase::searching) equilibrium_.begin(instant());
    state_.phase = Phase::searching;
    const Search search = equilibrium_.iterate(seconds);
    if (search == Search::going_on) return {};
    return search == Search::found ? take_equilibrium() : give_up();
  }

  double position() const override { return fraction() * duration_; }
  double fraction() const override { return static_cast<double>(state_.step) / settings_.steps; }
  double sweeps() const override { return static_cast<double>(equilibrium_.iterations() - first_iteration_); }
  Snapshot snapshot() override { return {stored(shown)}; }
  Instant instant() const override { return {.time = position(), .travel = state_.step == 0 ? -1 : fraction()}; }

  Value::Table figures() const override {
    return {{"time", position()},
            {"steps", state_.step},
            {"iterations", equilibrium_.iterations()},
            {"collapsed", state_.collapsed != 0}};
  }

  void save(Archive& checkpoint) override {
    equilibrium_.save(checkpoint);
    Saving{checkpoint}("load_steps", states_);
    checkpoint.put("load_step", std::vector{state_});
  }

  void restore(const Archive& checkpoint) override {
    equilibrium_.restore(checkpoint);
    Restoring{checkpoint}("load_steps", states_);
    state_ = checkpoint.get<State>("load_step", 1).front();
    first_iteration_ = equilibrium_.iterations();
  }

 private:
  enum Copy { shown, last, earlier };
  enum class Phase : std::int64_t { weakened, searching, settled, ended };
  struct State {
    Phase phase = Phase::weakened;
    std::int64_t step = 0;
    std::int64_t collapsed = 0;
    double released = 0;
  };

  Vectors<double> stored(Copy which) const { return states_.view().later(which); }

  Stride take_equilibrium() {
    const Executor& exec = body_.executor();
    copy(exec, stored(shown), equilibrium_.displacements());
    const bool broke = equilibrium_.weaken();
    const double before = std::exchange(state_.released, observer_.released_energy());
    if (broke || state_.released - before > settings_.tolerance * equilibrium_.strain_energy()) {
      state_.phase = Phase::weakened;
      return {};
    }
    copy(exec, stored(earlier), stored(state_.step == 0 ? shown : last));
    copy(exec, stored(last), stored(shown));
    state_.phase = state_.step == settings_.steps ? Phase::ended : Phase::settled;
    return {.new_state = true, .done = state_.phase == Phase::ended};
  }

  Stride give_up() {
    if (state_.released == 0) throw InputError(not_held, "loads");
    state_.phase = Phase::ended;
    state_.collapsed = 1;
    return {.done = true,
            .remark = fmt::format("The body has broken, and cannot carry the load of step {}.", state_.step)};
  }

  Body& body_;
  AnalysisSettings settings_;
  double duration_;
  Equilibrium equilibrium_;
  Observer observer_;
  VectorBuffer<double> states_;
  State state_;
  std::int64_t first_iteration_ = 0;
};

}  // namespace

std::unique_ptr<Analysis> quasi_static_analysis(Body& body, DeviceLoads& loads, const Settings& settings) {
  return std::make_unique<QuasiStatic>(body, loads, settings);
}

}  // namespace fieldscope::fracture

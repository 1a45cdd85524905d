#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/fracture/analyses/analysis.h"
#include "engine/fracture/method/equilibrium.h"
#include "engine/fracture/method/wear.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {
namespace {

/// The instants of a cycle that must be solved. The last is the one that is shown: the peak, or a wheel halfway.
std::vector<Instant> instants_of(const Settings& settings) {
  int positions = 0;
  for (const LoadSettings& load : settings.loads) {
    if (load.type == LoadType::wheel) positions = std::max(positions, load.wheel.positions);
  }
  const bool proportional = settings.prestress.empty() && std::ranges::none_of(settings.loads, &LoadSettings::steady);
  if (positions == 0 && proportional) return {{}};
  std::vector<Instant> instants{{.factor = settings.analysis.ratio, .travel = -1}};
  for (int k = 1; k <= positions; ++k)
    instants.push_back({.travel = (positions / 2 + k) % positions / (positions - 1.0)});
  if (positions == 0) instants.emplace_back();
  return instants;
}

/// Solves each instant of a cycle, starting from its last answer, and then jumps over many cycles.
class Fatigue final : public Analysis {
 public:
  Fatigue(Body& body, DeviceLoads& loads, const Settings& settings)
      : body_(body),
        settings_(settings.analysis),
        instants_(instants_of(settings)),
        equilibrium_(body, loads, settings_.tolerance),
        wear_(body),
        states_(body, count()) {}

  Stride advance(double seconds) override {
    if (state_.collapsed != 0) return {.done = true};
    if (state_.solved == count()) {
      if (state_.cycles >= settings_.cycles) return {.done = true};
      if (!jump()) return settled();
    }
    if (std::exchange(state_.searching, 1) == 0) {
      copy(body_.executor(), equilibrium_.displacements(), states_.view().later(state_.solved));
      equilibrium_.begin(instants_[state_.solved]);
    }
    const Search search = equilibrium_.iterate(seconds);
    if (search == Search::going_on) return {};
    if (search == Search::hopeless) return give_up();
    copy(body_.executor(), states_.view().later(state_.solved++), equilibrium_.displacements());
    state_.searching = 0;
    if (state_.solved < count()) return {};
    // Between supports that move it, a body in two pieces is in balance, but holds no energy.
    state_.most_energy = std::max(state_.most_energy, equilibrium_.strain_energy());
    if (equilibrium_.strain_energy() >= 1e-4 * state_.most_energy) return settled();
    Stride last = give_up();
    last.new_state = true;
    return last;
  }

  double position() const override { return state_.cycles; }
  double fraction() const override { return state_.cycles / settings_.cycles; }
  double sweeps() const override { return static_cast<double>(equilibrium_.iterations() - first_iteration_); }
  Snapshot snapshot() override { return cycle().back(); }
  Instant instant() const override { return instants_.back(); }

  std::vector<Snapshot> cycle() override {
    std::vector<Snapshot> all(count());
    for (int k = 0; k < count(); ++k) all[k] = {.u = states_.view().later(k), .wear = wear_.values().data()};
    return all;
  }

  Value::Table figures() const override {
    Value::Table table{{"cycles", state_.cycles},
                       {"jumps", state_.jumps},
                       {"iterations", equilibrium_.iterations()},
                       {"collapsed", state_.collapsed != 0}};
    if (state_.first_break >= 0) table.emplace_back("cycles_to_first_break", state_.first_break);
    return table;
  }

  void save(Archive& checkpoint) override {
    equilibrium_.save(checkpoint);
    Saving{checkpoint}("cycle", states_);
    Saving{checkpoint}("wear", wear_.values());
    checkpoint.put("fatigue", std::vector{state_});
  }

  void restore(const Archive& checkpoint) override {
    state_ = checkpoint.get<State>("fatigue", 1).front();
    if (state_.cycles > settings_.cycles)
      throw InputError(fmt::format("the checkpoint is already at {:.6g} cycles", state_.cycles), "analysis.cycles");
    equilibrium_.restore(checkpoint);
    Restoring{checkpoint}("cycle", states_);
    Restoring{checkpoint}("wear", wear_.values());
    first_iteration_ = equilibrium_.iterations();
  }

 private:
  struct State {
    double cycles = 0;
    double first_break = -1;
    double most_energy = 0;
    std::int64_t jumps = 0;
    std::int64_t solved = 0;
    std::int64_t searching = 0;
    std::int64_t collapsed = 0;
  };

  int count() const { return static_cast<int>(instants_.size()); }
  Stride settled() const { return {.new_state = true, .done = state_.cycles >= settings_.cycles}; }

  /// Returns whether a bond broke.
  bool jump() {
    const double left = settings_.cycles - state_.cycles;
    const auto [cycles, broke] =
        wear_.jump({states_.view(), count(), count() == 1 ? settings_.ratio : 1}, settings_.jump, left);
    state_.cycles = cycles == left ? settings_.cycles : state_.cycles + cycles;
    ++state_.jumps;
    if (!broke) return false;
    if (state_.first_break < 0) state_.first_break = state_.cycles;
    equilibrium_.note_damage();
    state_.solved = 0;
    return true;
  }

  Stride give_up() {
    if (state_.jumps == 0) throw InputError(not_held, "loads");
    state_.collapsed = 1;
    if (state_.cycles < 1) return {.done = true, .remark = "The body has broken in the first cycle."};
    return {.done = true, .remark = fmt::format("The body has broken after {:.4g} cycles.", state_.cycles)};
  }

  Body& body_;
  AnalysisSettings settings_;
  std::vector<Instant> instants_;
  Equilibrium equilibrium_;
  Wear wear_;
  VectorBuffer<double> states_;
  State state_;
  std::int64_t first_iteration_ = 0;
};

}  // namespace

std::unique_ptr<Analysis> fatigue_analysis(Body& body, DeviceLoads& loads, const Settings& settings) {
  return std::make_unique<Fatigue>(body, loads, settings);
}

}  // namespace fieldscope::fracture

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/stopwatch.h"
#include "engine/base/text.h"
#include "engine/fracture/analyses/analysis.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {
namespace {

constexpr double most_steps = 1e10;

double time_step_for(const Body& body, const AnalysisSettings& analysis, Log& log) {
  // Rounded down to three digits, so that every device takes the same.
  const double bound = stable_time_step(body);
  const double digit = std::pow(10, std::floor(std::log10(bound)) - 2);
  const double stable = std::floor(bound / digit) * digit;
  if (!std::isnormal(stable)) throw InputError("no time step is stable; check the moduli and densities", "materials");
  if (analysis.time_step > stable) log.warn(fmt::format("The time step is shortened to the stable {:.3g} s.", stable));
  // At the stable step, crushed debris gains a few percent of energy in its collisions.
  const bool has_impact = !body.model().loading.tools.empty() || !body.model().velocities.empty();
  const double chosen = std::min(stable, analysis.time_step.value_or(has_impact ? 0.7 * stable : stable));
  if (analysis.end / chosen > most_steps) {
    throw InputError(fmt::format("needs {:.2g} steps of {:.3g} s; slow loading is for a quasi-static analysis",
                                 analysis.end / chosen, chosen),
                     "analysis.end");
  }
  return chosen;
}

class Transient final : public Analysis {
 public:
  Transient(Body& body, DeviceLoads& loads, const Settings& settings, Log& log)
      : loads_(loads),
        time_step_(time_step_for(body, settings.analysis, log)),
        steps_(static_cast<Index>(std::ceil(settings.analysis.end / time_step_ * (1 - 1e-12)))),
        rows_(std::min<Index>(steps_, settings.output.rows.value_or(std::min<Index>(steps_ / 20, 500)))),
        dynamics_(Dynamics::create(body, loads, {time_step_, settings.analysis.single, settings.analysis.contact})) {
    // Frames fall on rows.
    const Index frames = std::min<Index>(steps_, settings.output.frames);
    rows_ = std::min(steps_, std::max<Index>(1, (rows_ + frames - 1) / frames) * frames);
    log.note(fmt::format("{} steps of {:.3g} s", format_count(steps_), time_step_));
  }

  Stride advance(double seconds) override {
    if (!std::exchange(started_, true)) return {.new_state = true};
    if (step_ == steps_) return {.done = true};
    const Index next_row = ((step_ * rows_ / steps_ + 1) * steps_ + rows_ - 1) / rows_;
    const Index count = std::min(next_row - step_, static_cast<Index>(std::max(1.0, seconds / seconds_per_step_)));
    const Stopwatch batch;
    dynamics_->advance(count);
    seconds_per_step_ = std::min(batch.seconds() / static_cast<double>(count), 2 * seconds_per_step_);
    step_ += count;
    return {.new_state = step_ == next_row, .done = step_ == steps_};
  }

  double position() const override { return static_cast<double>(step_) * time_step_; }
  double fraction() const override { return static_cast<double>(step_) / static_cast<double>(steps_); }
  double sweeps() const override { return static_cast<double>(step_ - first_step_); }
  Snapshot snapshot() override { return dynamics_->snapshot(); }
  Instant instant() const override { return {.time = std::max(0.0, position() - time_step_)}; }
  std::optional<Balance> balance() const override { return dynamics_->balance(); }
  Value::Table figures() const override { return {{"time", position()}, {"steps", step_}, {"time_step", time_step_}}; }

  void save(Archive& checkpoint) override {
    dynamics_->save(checkpoint);
    Saving{checkpoint}("reactions", loads_.reactions());
    checkpoint.put("step", std::vector{step_});
  }

  void restore(const Archive& checkpoint) override {
    first_step_ = step_ = checkpoint.get<Index>("step", 1).front();
    if (step_ > steps_)
      throw InputError(fmt::format("the checkpoint is already at {:.6g} s", position()), "analysis.end");
    dynamics_->restore(checkpoint);
    Restoring{checkpoint}("reactions", loads_.reactions());
    started_ = true;
  }

 private:
  DeviceLoads& loads_;
  double time_step_;
  Index steps_;
  Index rows_;
  std::unique_ptr<Dynamics> dynamics_;
  bool started_ = false;
  Index step_ = 0;
  Index first_step_ = 0;
  double seconds_per_step_ = 1;
};

}  // namespace

std::unique_ptr<Analysis> transient_analysis(Body& body, DeviceLoads& loads, const Settings& settings, Log& log) {
  return std::make_unique<Transient>(body, loads, settings, log);
}

}  // namespace fieldscope::fracture

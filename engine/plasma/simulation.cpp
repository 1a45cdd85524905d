#include "engine/plasma/simulation.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/stopwatch.h"
#include "engine/plasma/results/files.h"
#include "engine/plasma/results/guard.h"
#include "engine/plasma/results/history.h"
#include "engine/plasma/results/impacts.h"
#include "engine/plasma/results/profiles.h"
#include "engine/plasma/results/scene.h"
#include "engine/plasma/setup/schedule.h"

namespace fieldscope::plasma {
namespace {

Setup checked_setup(const Case& the_case, const RunContext& context) {
  context.begin_stage("Setting up");
  Settings settings = read_settings(the_case);
  const auto require_room_for = [&](std::size_t bytes) {
    blaming("particles.per_cell",
            [&] { require_memory(context.exec.device(), bytes, "with so many particles and cells, the case"); });
  };
  require_room_for(Setup::rough_device_bytes(settings));
  Setup setup(std::move(settings));
  for (const LogEntry& note : setup.notes) context.log.add(note);
  require_room_for(setup.device_bytes());
  context.begin_stage("Loading the particles");
  return setup;
}

class Simulation final : public Solver {
 public:
  Simulation(const Case& the_case, const RunContext& context)
      : context_(context),
        setup_(checked_setup(the_case, context)),
        schedule_(setup_),
        plasma_(context.exec, setup_.model, [&] { context.begin_stage("Preparing the field of the solids"); }),
        stage_(setup_),
        history_(setup_),
        guard_(setup_, context.log) {}

  Scene scene() const override { return stage_.scene(); }
  HostFields constant_fields() const override { return stage_.constant_fields(); }

  std::vector<Plot> plots() const override {
    const Observer& observer = plasma_.observer();
    const Index2 block = whole_columns(setup_.model.domain);
    const Survey columns = plasma_.has_averages() ? observer.survey_average(block) : observer.survey_latest(block);
    std::vector all{stage_.phase_space(plasma_, totals_if_saved())};
    for (const std::vector<Plot>& more : {history_.plots(),
                                          profile_plots(setup_, columns),
                                          {energy_plot(setup_, columns), Impacts(setup_, plasma_).ion_plot()}})
      std::ranges::copy_if(more, std::back_inserter(all), [](const Plot& plot) { return !plot.curves.empty(); });
    return all;
  }

  Progress advance(double seconds) override {
    frame_is_due_ = false;
    if (!std::exchange(begun_, true)) begin();
    for (const Stopwatch slice; !frame_is_due_ && plasma_.step() < schedule_.last && slice.seconds() < seconds / 2;)
      take_steps(seconds - slice.seconds());
    const double time = time_of(plasma_.step());
    return {.stage = plasma_.sample_every() > 0 ? "Averaging" : "Simulating",
            .position = position_text(time),
            .time = time,
            .fraction = static_cast<double>(plasma_.step()) / static_cast<double>(schedule_.last),
            .work = plasma_.pushes(),
            .work_unit = "particle steps",
            .save_frame = frame_is_due_,
            .done = plasma_.step() == schedule_.last};
  }

  void capture(Frame& frame) override { stage_.capture(frame, plasma_, context_.exec, totals_if_saved()); }

  void save(Archive& checkpoint) const override {
    writer_.finish();
    plasma_.save(checkpoint);
    history_.save(checkpoint);
    if (plasma_.sample_every() > 0) first_averaged_.save(checkpoint, "first_averaged");
    checkpoint.attributes.edit("time_step") = setup_.model.step;
  }

  void restore(const Archive& checkpoint) override {
    if (const double step = checkpoint.attributes["time_step"].number(); step != setup_.model.step)
      throw InputError(
          fmt::format("the checkpoint's time step, {} s, depends on its end time, which therefore cannot change", step),
          "time.end");
    plasma_.restore(checkpoint);
    const bool was_averaging = plasma_.sample_every() > 0;
    schedule_.resume_at(plasma_.step(), was_averaging ? std::optional(plasma_.clock().averaged_from) : std::nullopt);
    if (plasma_.step() > schedule_.last)
      throw InputError(fmt::format("the checkpoint is already at {:.10g} s", time_of(plasma_.step())), "time.end");
    history_.restore(checkpoint);
    read();
    if (schedule_.averaged_from == plasma_.clock().averaged_from) {
      first_averaged_ = Reading::restore(checkpoint, "first_averaged", setup_.model);
    } else if (schedule_.averaged_from == plasma_.step()) {
      begin_averages();
    } else {
      plasma_.set_averaging(0);
    }
    has_first_row_ = true;
  }

  Value write_results(const Scene& /*scene*/, const Frame& /*frame*/) override {
    read();
    writer_.finish();
    Value::Table figures{{"steps", plasma_.step()}, {"time_step", setup_.model.step}, {"weight", setup_.weight()}};
    if (plasma_.has_averages()) {
      doubt_partial_periods();
      const Interval interval(setup_, first_averaged_, latest_);
      std::ranges::move(write_averages(setup_, plasma_, interval, context_.results, context_.log),
                        std::back_inserter(figures));
    } else {
      context_.log.warn("No sample for the averages was taken, so the profiles are those of the last step.");
      write_moment(setup_, plasma_, context_.results);
    }
    return figures;
  }

 private:
  /// As many as should fill the time, going by the last, or up to the next that is recorded.
  void take_steps(double seconds) {
    const std::int64_t first = plasma_.step();
    const std::int64_t row = schedule_.next_row(first);
    const std::int64_t frame = schedule_.next_frame(first);
    std::int64_t steps = static_cast<std::int64_t>(std::clamp(seconds / seconds_a_step_, 1.0, 4096.0));
    if (steps > 32) steps -= steps % 32;  // which are replayed together
    const Stopwatch stopwatch;
    plasma_.advance_towards(std::min(
        {first + steps, row, frame, first < schedule_.averaged_from ? schedule_.averaged_from : schedule_.last}));
    seconds_a_step_ = stopwatch.seconds() / static_cast<double>(plasma_.step() - first);
    record(plasma_.step() == row, plasma_.step() == frame);
  }

  void record(bool is_row, bool is_frame) {
    const bool averages_begin = plasma_.step() == schedule_.averaged_from;
    if (!is_row && !is_frame && !averages_begin && !has_doubled()) return;
    guard_.check(plasma_, read());
    if (!(std::abs(latest_.field_energy) < 1e30)) throw RunError(plasma_.overflow_message());
    if (averages_begin) begin_averages();
    if (is_row) history_.add(latest_, probe_potentials(), context_.results);
    if (is_frame && setup_.settings.output.openpmd) write_frame(setup_, plasma_, context_.results, writer_);
    frame_is_due_ = is_frame;
  }

  Survey read() {
    plasma_.sample();
    slots_when_read_ = plasma_.slots_in_use();
    Survey blocks = plasma_.observer().survey_latest(guard_.block());
    latest_ = Reading::of(plasma_, blocks);
    return blocks;
  }

  void begin_averages() {
    first_averaged_ = latest_;
    plasma_.set_averaging(schedule_.sample_every);
  }

  double time_of(std::int64_t step) const { return static_cast<double>(step) * setup_.model.step; }

  void begin() {
    const double periods = static_cast<double>(schedule_.last - schedule_.averaged_from) / schedule_.period;
    context_.log.note(fmt::format("Averages run from {:.6g} to {:.6g} s{}.", time_of(schedule_.averaged_from),
                                  time_of(schedule_.last),
                                  schedule_.period > 0 ? fmt::format(", which is {:.4g} periods", periods) : ""));
    if (!has_first_row_) record(true, true);
  }

  /// A part of a period weighs its phases too much, and holds power that the rest would give back.
  void doubt_partial_periods() const {
    const auto steps = static_cast<double>(plasma_.step() - schedule_.averaged_from);
    if (schedule_.period > 0 && std::abs(std::remainder(steps, schedule_.period)) > std::max(2.0, 1e-4 * steps)) {
      context_.log.warn(fmt::format(
          "The averages span {:.4g} periods, which is no whole number, so their voltages, currents and powers are off.",
          steps / schedule_.period));
    }
  }

  /// A runaway must not fill the memory between two rows.
  bool has_doubled() const { return plasma_.slots_in_use() > 2 * slots_when_read_ + 100'000; }

  std::vector<double> probe_potentials() const {
    std::vector<double> potentials(setup_.settings.probes.size());
    const Domain& domain = setup_.model.domain;
    std::ranges::transform(setup_.settings.probes, potentials.begin(), [&](const ProbeSettings& probe) {
      return plasma_.observer().latest_potential(
          Spot::of(domain.confined(domain.in_cells(probe.position))).nearest_node());
    });
    return potentials;
  }

  std::span<const Moments> totals_if_saved() const {
    return frame_is_due_ ? std::span(latest_.species) : std::span<const Moments>();
  }

  std::string position_text(double time) const {
    const double end = setup_.settings.time.end;
    const int thousands = std::clamp(static_cast<int>(std::ceil(-std::log10(end) / 3)), 0, 4);
    const std::string text = fmt::format("t = {:#.4g} {}s", time * std::pow(1000, thousands),
                                         std::array{"", "m", "µ", "n", "p"}.at(thousands));
    return setup_.frequency > 0 ? fmt::format("{}, period {:.2f}", text, time * setup_.frequency) : text;
  }

  const RunContext& context_;
  Setup setup_;
  Schedule schedule_;
  Plasma plasma_;
  Stage stage_;
  History history_;
  Guard guard_;
  Reading latest_;
  Reading first_averaged_;
  mutable BackgroundWriter writer_;
  double seconds_a_step_ = 1;
  std::int64_t slots_when_read_ = 0;
  bool begun_ = false;
  bool has_first_row_ = false;
  bool frame_is_due_ = false;
};

}  // namespace

std::unique_ptr<Solver> start_simulation(const Case& the_case, const RunContext& context) {
  return std::make_unique<Simulation>(the_case, context);
}

}  // namespace fieldscope::plasma

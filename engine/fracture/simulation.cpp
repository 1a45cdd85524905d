#include "engine/fracture/simulation.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/fracture/method/equilibrium.h"
#include "engine/fracture/results/doubts.h"
#include "engine/fracture/results/history.h"
#include "engine/fracture/results/instability.h"
#include "engine/fracture/results/scene.h"
#include "engine/fracture/results/vtk_series.h"
#include "engine/fracture/setup/footprint.h"
#include "engine/io/archive.h"

namespace fieldscope::fracture {
namespace {

Setup checked_setup(const Settings& settings, const RunContext& context) {
  context.begin_stage("Placing the particles");
  const Device device = context.exec.device();
  const auto approve = [&](double count) { require_room_to_run(device, least_census(count, settings.body), settings); };
  Setup setup(settings, make_particles(settings, approve));
  for (const LogEntry& note : setup.notes()) context.log.add(note);
  require_room_to_run(device, census_of(setup.particles, settings.body.horizon), settings);
  if (settings.analysis.type == AnalysisType::fatigue)
    calibrate_propagation(setup, settings, context.exec, [&] { context.begin_stage("Calibrating the Paris law"); });
  context.begin_stage("Finding the bonds");
  return setup;
}

class Simulation final : public Solver {
 public:
  Simulation(const Case& the_case, const RunContext& context)
      : context_(context),
        settings_(read_settings(the_case)),
        setup_(checked_setup(settings_, context)),
        experiment_(context.exec, settings_, setup_, context.log),
        stage_(settings_, setup_),
        history_(settings_, setup_),
        series_(setup_.particles),
        first_length_(experiment_.crack.length()) {
    if (settings_.analysis.stop_length <= first_length_ && settings_.analysis.stop_length)
      throw InputError(fmt::format("the crack is {:.4g} m long from the start", first_length_), "analysis.stop_length");
  }

  Scene scene() const override { return stage_.scene(true); }
  HostFields constant_fields() const override { return stage_.constant_fields(); }
  std::vector<Plot> plots() const override { return history_.plots(); }

  Progress advance(double seconds) override {
    Analysis& analysis = *experiment_.analysis;
    const Stride stride = crack_is_long_enough() ? Stride{.done = true} : checked_stride(seconds);
    if (!stride.remark.empty()) context_.log.note(stride.remark);
    if (stride.new_state) {
      const Record record = read_state(experiment_, setup_, settings_.analysis.type);
      if (history_.runs_away_in(record)) fail_as_unstable();
      history_.add(record, context_.results);
    }

    const bool done = stride.done || crack_is_long_enough();
    const double fraction = done ? 1 : std::max(analysis.fraction(), growth_fraction());
    const auto frames_at = [&](double share) { return std::floor(share * settings_.output.frames + 1e-9); };
    frame_is_due_ =
        (stride.new_state && (done || frames_at(fraction) > frames_at(last_frame_))) || !stride.remark.empty();
    if (frame_is_due_) last_frame_ = fraction;
    return {.stage = "Simulating",
            .position = position_text(),
            .time = analysis.position(),
            .fraction = fraction,
            .work = analysis.sweeps() * static_cast<double>(setup_.model.bonds.count),
            .work_unit = "bonds",
            .save_frame = frame_is_due_,
            .done = done};
  }

  void capture(Frame& frame) override {
    stage_.capture(frame, experiment_);
    if (std::exchange(frame_is_due_, false) && settings_.output.vtk)
      series_.add(context_.exec, frame, context_.results);
  }

  void save(Archive& checkpoint) const override {
    series_.finish();
    if (!std::isfinite(experiment_.observer.strain_energy(experiment_.analysis->snapshot()))) fail_as_unstable();
    experiment_.body.save(checkpoint);
    experiment_.analysis->save(checkpoint);
    experiment_.crack.save(checkpoint);
    history_.save(checkpoint);
    checkpoint.put("last_frame", std::vector{last_frame_});
  }

  void restore(const Archive& checkpoint) override {
    experiment_.analysis->restore(checkpoint);
    experiment_.body.restore(checkpoint);
    experiment_.crack.restore(checkpoint);
    history_.restore(checkpoint);
    // A later end takes the run back to a smaller fraction.
    last_frame_ = std::min(checkpoint.get<double>("last_frame", 1).front(),
                           std::max(experiment_.analysis->fraction(), growth_fraction()));
  }

  Value write_results(const Scene& /*scene*/, const Frame& frame) override {
    Value::Table figures{{"particles", setup_.particles.count()},
                         {"bonds", setup_.model.bonds.count / 2},
                         {"crack_length", experiment_.crack.length()}};
    if (const std::optional origin = experiment_.crack.origin())
      figures.emplace_back("crack_origin", Value::List{origin->x, origin->y, origin->z});
    for (const Value::Table& more : {experiment_.analysis->figures(), history_.figures()})
      figures.insert(figures.end(), more.begin(), more.end());
    const auto& distances = frame.fields.at("distance");
    const double largest = std::ranges::max(distances->download(context_.exec, distances->size()));
    for (const std::string& doubt : doubts_about(figures, largest, settings_, setup_)) context_.log.warn(doubt);
    return figures;
  }

 private:
  Stride checked_stride(double seconds) {
    try {
      return experiment_.analysis->advance(seconds);
    } catch (const NoEquilibrium& failure) {
      throw RunError(
          fmt::format("no equilibrium was found at {}. The body moves most at {}; see whether it is held there, or "
                      "raise analysis.tolerance",
                      position_text(), wildest_place(experiment_, setup_.particles, {failure.displacements})));
    }
  }

  [[noreturn]] void fail_as_unstable() const {
    const bool moves = settings_.analysis.type == AnalysisType::transient;
    throw RunError(fmt::format("the run became unstable by {}, at {}. Check the units of the loads and the materials{}",
                               position_text(),
                               wildest_place(experiment_, setup_.particles, experiment_.analysis->snapshot()),
                               moves ? ", or choose a shorter analysis.time_step" : ""));
  }

  bool crack_is_long_enough() const {
    return experiment_.crack.length() >= settings_.analysis.stop_length.value_or(never);
  }

  /// Nobody knows a life beforehand, so in fatigue the crack sets the pace.
  double growth_fraction() const {
    const double unbounded =
        settings_.analysis.type == AnalysisType::fatigue ? length(setup_.particles.bounds.size()) / 2 : never;
    const double way = settings_.analysis.stop_length.value_or(first_length_ + unbounded) - first_length_;
    return std::min((experiment_.crack.length() - first_length_) / way, 0.99);
  }

  std::string position_text() const {
    const Analysis& analysis = *experiment_.analysis;
    const double position = analysis.position();
    if (settings_.analysis.type == AnalysisType::fatigue)
      return (position < 1e15 ? format_count(static_cast<std::size_t>(position)) : fmt::format("{:.3g}", position)) +
             " cycles";
    if (settings_.analysis.type == AnalysisType::quasi_static)
      return fmt::format("load step {:.0f} of {}", analysis.fraction() * settings_.analysis.steps,
                         settings_.analysis.steps);
    return settings_.analysis.end < 2e-3 ? fmt::format("t = {:.4g} µs", position * 1e6)
                                         : fmt::format("t = {:.4g} ms", position * 1e3);
  }

  const RunContext& context_;
  Settings settings_;
  Setup setup_;
  mutable Experiment experiment_;
  Stage stage_;
  History history_;
  mutable VtkSeries series_;
  double first_length_;
  double last_frame_ = -1;  ///< as a fraction of the run
  bool frame_is_due_ = false;
};

}  // namespace

std::unique_ptr<Solver> start_simulation(const Case& the_case, const RunContext& context) {
  return std::make_unique<Simulation>(the_case, context);
}

}  // namespace fieldscope::fracture

#include "engine/hydro/simulation.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>

#include "engine/base/stopwatch.h"
#include "engine/hydro/results/budget.h"
#include "engine/hydro/results/gauge_peaks.h"
#include "engine/hydro/results/gauge_series.h"
#include "engine/hydro/results/harmonics.h"
#include "engine/hydro/results/layer_series.h"
#include "engine/hydro/results/scene.h"
#include "engine/hydro/setup/footprint.h"
#include "engine/hydro/setup/terrain_sharing.h"
#include "engine/io/files.h"
#include "engine/run/exports.h"
#include "engine/run/frame_archive.h"
#include "engine/run/run_settings.h"

namespace fieldscope::hydro {
namespace {

void require_device_room(std::size_t bytes, const Settings& settings, const RunContext& context) {
  const char* cells_key = settings.mesh.kind == MeshKind::generated ? "mesh.size" : "input.terrain";
  blaming(settings.layers.count ? "layers.count" : cells_key,
          [&] { require_memory(context.exec.device(), bytes, "with so many cells, the case"); });
}

std::shared_ptr<const Terrain> checked_terrain(const Settings& settings, const RunContext& context) {
  context.begin_stage("Reading the terrain");
  return shared_terrain(settings.input, settings.mesh, context.begin_stage, [&](std::size_t cells) {
    require_device_room(least_device_bytes(settings, cells), settings, context);
  });
}

Setup checked_setup(const Settings& settings, const Terrain& terrain, const RunContext& context) {
  context.begin_stage("Setting up");
  Setup setup = set_up(settings, terrain);
  for (const LogEntry& note : setup.notes) context.log.add(note);
  if (!setup.problems.empty()) throw InputError(setup.problems.front().message, setup.problems.front().key);
  require_device_room(device_bytes(setup), settings, context);
  context.begin_stage("Ordering the cells");
  return setup;
}

class Simulation final : public Solver {
 public:
  Simulation(const Case& the_case, const RunContext& context)
      : context_(context),
        title_(read_run_settings(the_case).title),
        settings_(read_settings(the_case)),
        terrain_(checked_terrain(settings_, context)),
        setup_(checked_setup(settings_, *terrain_, context)),
        flow_(ShallowWater::create(context.exec, setup_.model)),
        frames_(every(settings_.frame_interval())),
        gauges_(setup_, every(settings_.gauge_interval())),
        budget_(setup_.model, *flow_) {
    if (!setup_.analysis.candidates.empty()) analysis_.emplace(context.exec, setup_);
    if (flow_->layers() != nullptr) layers_.emplace(setup_, *flow_, every(settings_.gauge_interval()));
  }

  Scene scene() const override { return scene_of(setup_, true); }
  HostFields constant_fields() const override { return constant_fields_of(setup_.model); }

  std::vector<Plot> plots() const override {
    std::vector<Plot> all = gauges_.plots();
    if (layers_) all.insert(all.end(), layers_->plots().begin(), layers_->plots().end());
    all.push_back(budget_.plot());
    return all;
  }

  Progress advance(double seconds) override {
    const double frame_time = frames_.next();
    const double sample_time = analysis_ ? analysis_->next_sample() : INFINITY;
    const double profile_time = layers_ ? layers_->next_profiles() : INFINITY;
    const double stop_time = std::min({frame_time, sample_time, profile_time, settings_.end_time});
    if (frames_.last >= 0) step_towards(stop_time, seconds);
    gauges_.add(flow_->gauge_records(), context_.results);

    time_ = std::min(flow_->clock().time, stop_time);
    if (analysis_ && time_ == sample_time) analysis_->sample(*flow_);
    if (layers_ && time_ == profile_time) layers_->record_profiles(context_.results);
    const bool frame_is_due = time_ == frame_time;
    if (frame_is_due) {
      frames_.last = time_;
      budget_.record(time_, context_.results);
      if (layers_) layers_->record_budgets(context_.results);
    }
    return {.stage = "Simulating",
            .position = fmt::format("t = {:.{}f} s", time_,
                                    std::clamp(3 - static_cast<int>(std::log10(settings_.end_time)), 0, 9)),
            .time = time_,
            .fraction = (time_ - frames_.start) / (settings_.end_time - frames_.start),
            .work = work_,
            .work_unit = layers_ ? "prism steps" : "cell steps",
            .save_frame = frame_is_due,
            .done = time_ == settings_.end_time};
  }

  void capture(Frame& frame) override {
    flow_->capture(time_, arrays_of(context_.exec, frame, setup_.model.bed.size()));
    if (layers_) flow_->layers()->capture(time_, layer_arrays_of(context_.exec, frame, setup_.model));
    if (analysis_) analysis_->capture(frame);
  }

  void save(Archive& checkpoint) const override {
    flow_->save(checkpoint);
    gauges_.save(checkpoint);
    if (analysis_) analysis_->save(checkpoint);
    if (layers_) layers_->save(checkpoint);
    store_plots(checkpoint, plots());
    if (settings_.start) checkpoint.attributes.edit("start") = format_date(*settings_.start);
    checkpoint.put("times", std::vector{time_, frames_.last});
  }

  void restore(const Archive& checkpoint) override {
    const std::vector times = checkpoint.get<double>("times", 2);
    if (times[0] > settings_.end_time)
      throw InputError(fmt::format("the checkpoint is already at {:.10g} s", times[0]), "time.end");
    const std::vector<Plot> stored_plots = load_plots(checkpoint);
    flow_->restore(checkpoint);
    gauges_.restore(checkpoint, stored_plots);
    if (analysis_) analysis_->restore(checkpoint);
    if (layers_) layers_->restore(checkpoint, stored_plots);
    budget_.restore(stored_plots);
    // Times that a new interval puts before the checkpoint are gone.
    frames_.last = times[1];
    if (frames_.next() < times[0]) frames_.last = times[0];
  }

  Value write_results(const Scene& scene, const Frame& frame) override {
    ResultFolder& results = context_.results;
    const GaugePeaks peaks = gauge_peaks(setup_, frame, context_.log);
    write_file(results.claim("gauge_peaks.csv"), peaks.csv);
    if (!setup_.analysis.resolved.empty())
      write_file(results.claim("harmonics.csv"), harmonics_csv(setup_, frame, context_.log));
    context_.begin_stage("Writing the maps");
    Sampler sampler(context_.exec.device());
    for (const Field& field : scene.fields()) {
      if (field.cadence != Cadence::cumulative) continue;
      export_geotiff(results.claim(field.key + ".tif"), sampler, scene, frame, field.key, setup_.map_grid);
    }
    context_.begin_stage("Writing the time series");
    export_ugrid(results.claim("flow.nc"), title_, results, scene, frame, settings_.start);

    const Clock& clock = flow_->clock();
    const auto largest = [&](const char* key) {
      return static_cast<double>(std::ranges::max(frame.fields.at(key)->download()));
    };
    Value::Table figures{{"max_speed", largest("max_speed")},
                         {"max_depth", largest("max_depth")},
                         {"cells", setup_.model.bed.size()},
                         {"time", time_},
                         {"steps", clock.step},
                         {"mean_time_step", (clock.time - frames_.start) / static_cast<double>(clock.step)},
                         {"volume", budget_.figures(time_)}};
    if (!peaks.figures.empty()) figures.emplace_back("gauges", peaks.figures);
    if (!setup_.observations.empty()) figures.emplace_back("skill", gauges_.comparison().write_scores(results));
    if (layers_) figures.emplace_back("layers", layers_->figures());
    return figures;
  }

 private:
  Schedule every(double interval) const { return {interval, settings_.end_time, setup_.model.start_time()}; }

  /// Queues as many steps as should fill the time, going by the last batch.
  void step_towards(double stop_time, double seconds) {
    const Clock before = flow_->clock();
    const double needed = std::max(std::ceil((stop_time - before.time) / before.dt), 0.0);
    const double affordable = std::clamp(seconds / seconds_per_step_, 1.0, 1.0 * ShallowWater::most_steps_at_once);
    const auto steps = static_cast<Index>(std::min(needed, affordable));
    const Stopwatch batch;
    flow_->advance(steps, stop_time);
    const Clock& after = flow_->clock();
    if (after.step > before.step)
      seconds_per_step_ =
          std::min(batch.seconds() / static_cast<double>(after.step - before.step), 2 * seconds_per_step_);
    const Index steps_of_all =
        layers_ ? (after.rounds - before.rounds) * setup_.model.layering.count() : after.step - before.step;
    work_ += static_cast<double>(steps_of_all) * flow_->cell_steps();
  }

  const RunContext& context_;
  std::string title_;
  Settings settings_;
  std::shared_ptr<const Terrain> terrain_;  ///< held for other runs
  Setup setup_;
  std::unique_ptr<ShallowWater> flow_;
  Schedule frames_;
  GaugeSeries gauges_;
  Budget budget_;
  std::optional<HarmonicAnalysis> analysis_;
  std::optional<LayerSeries> layers_;
  double time_ = 0;  ///< of the output; the clock may be up to a step ahead
  double seconds_per_step_ = 1;
  double work_ = 0;
};

}  // namespace

std::unique_ptr<Solver> start_simulation(const Case& the_case, const RunContext& context) {
  return std::make_unique<Simulation>(the_case, context);
}

}  // namespace fieldscope::hydro

#include "engine/piv/pipeline.h"

#include <thread>

#include <fmt/format.h>

#include "engine/base/stopwatch.h"
#include "engine/piv/input/self_calibration.h"
#include "engine/piv/results/accuracy.h"
#include "engine/piv/results/calibration_report.h"
#include "engine/piv/results/scene.h"
#include "engine/piv/results/series.h"
#include "engine/run/frame_archive.h"
#include "engine/run/history.h"
#include "engine/run/result_folder.h"

namespace fieldscope::piv {
namespace {

constexpr std::chrono::milliseconds slow_motion_step{450};
constexpr std::size_t pairs_read_ahead = 3;
/// A slice of a series ends with a pair, so that the view does not flicker, unless a pair takes longer than this.
constexpr double longest_slice = 0.3;

class Pipeline final : public Solver {
 public:
  Pipeline(const Case& the_case, const RunContext& context)
      : context_(context),
        settings_(read_settings(the_case)),
        recording_((context.begin_stage("Opening the images"), open_recording(settings_))),
        calibrations_((context.begin_stage("Calibrating"), calibrate_all(settings_, *recording_, context.log))),
        cameras_(cameras_of(calibrations_)),
        geometry_(settings_, *recording_, cameras_, voxels_for(settings_, *recording_, calibrations_),
                  context.exec.device()),
        cleaner_(context.exec, settings_, *recording_, [&] { context.begin_stage("Finding the background"); }),
        series_(std::make_unique<Series>(settings_, *recording_, geometry_, context)) {
    note_pairing(settings_, *recording_, series_->pairs().first, context.log);
    check_analysis(settings_, geometry_, cleaner_, context.log);
    if (settings_.refinement.enabled) {
      refinement_ =
          refine_cameras(cameras_, context.exec, settings_.refinement, *recording_, cleaner_, geometry_.voxels,
                         context.log, [&] { context.begin_stage("Refining the calibration"); });
      geometry_ = Geometry(settings_, *recording_, cameras_, geometry_.voxels, context.exec.device());
    }
    if (settings_.source == Source::images)
      check_cameras(cameras_, context.exec, *recording_, cleaner_, geometry_.voxels, context.log);
    analyser_ = std::make_unique<Analyser>(context.exec, geometry_.plan, geometry_.projections);
  }

  Scene scene() const override { return scene_of(settings_, geometry_, recording_->pairs > 1); }
  HostFields constant_fields() const override { return {}; }
  std::vector<Plot> plots() const override { return series_->plots(); }

  Progress advance(double seconds) override {
    const bool slowly = settings_.view.slow_motion && series_->done() == 0;
    if (slowly && std::exchange(watched_, false)) std::this_thread::sleep_for(slow_motion_step);
    const Stopwatch slice;
    const auto limit = [&] { return series_->done() > 0 && in_pair() ? longest_slice : seconds; };
    frame_due_ = false;
    while (pairs_left() && !frame_due_) {
      step();
      if (slowly || slice.seconds() >= limit()) break;
    }
    if (!pairs_left() && analyser_->volume() == nullptr) show_last_pair();
    done_ = !pairs_left() && !frame_due_;
    changed_ = changed_ || done_;
    return progress();
  }

  void capture(Frame& frame) override {
    watched_ = true;
    if (std::exchange(changed_, false)) {
      if (analyser_->volume() != nullptr)
        show_volume(*analyser_->volume(), series_->done() == 0 && analyser_->field() == nullptr, shown_);
      if (const VectorField* field = analyser_->field())
        show_flow(context_.exec, flow_of(geometry_.nodes(), nodes_on(geometry_.plan.last, *field), series_->scale()),
                  shown_);
      if (shows_mean()) show_flow(context_.exec, series_->result(), shown_);
    }
    frame.fields = shown_.fields;
  }

  void save(Archive& checkpoint) const override {
    series_->save(checkpoint);
    store_plots(checkpoint, plots());
    checkpoint.attributes.edit("accuracy") = accuracy_;
  }

  void restore(const Archive& checkpoint) override {
    series_->restore(checkpoint);
    accuracy_ = checkpoint.attributes["accuracy"];
    resumed_pairs_ = series_->done();
  }

  std::set<std::filesystem::path> spared_files() const override {
    return context_.part ? recording_->files_spared_by(*context_.part) : std::set<std::filesystem::path>{};
  }

  std::vector<std::string> take_part(const Archive& checkpoint) override {
    if (series_->done() == 0) accuracy_ = checkpoint.attributes["accuracy"];
    std::vector<std::string> files = series_->add_saved(checkpoint);
    resumed_pairs_ = series_->done();
    return files;
  }

  Value write_results(const Scene& /*scene*/, const Frame& /*frame*/) override {
    write_calibration(cameras_, calibrations_, recording_->sizes, settings_.calibration.unit_name(), context_.results);
    Value summary = series_->write_results();
    if (!refinement_.is_null()) summary.edit("refinement") = refinement_;
    if (!accuracy_.is_null()) summary.edit("accuracy") = accuracy_;
    return summary;
  }

 private:
  bool pairs_left() const { return series_->done() < series_->pairs().count; }
  bool shows_mean() const { return done_ && recording_->pairs > 1; }
  bool in_pair() const { return analyser_->stage() != Analyser::Stage::done; }

  void step() {
    if (!in_pair()) analyser_->begin(cleaner_.clean(upload(context_.exec, next_images())));
    analyser_->step();
    changed_ = true;
    if (in_pair()) return;
    if (const SyntheticRecording* truth = truth_of(*recording_); truth != nullptr && series_->done() == 0) {
      const Accuracy accuracy = accuracy_of(*analyser_, geometry_, *truth, series_->pairs().first);
      context_.log.note(accuracy.in_words() + ".");
      accuracy_ = accuracy.figures();
    }
    frame_due_ = keeps_frame_of(series_->done());
    series_->add(*analyser_);
  }

  /// A checkpoint has no volume, which the last view needs.
  void show_last_pair() {
    analyser_->begin(cleaner_.clean(upload(context_.exec, recording_->read(series_->pairs().end() - 1))));
    while (in_pair()) analyser_->step();
  }

  bool keeps_frame_of(std::size_t pair) const {
    const auto most = static_cast<std::size_t>(settings_.frames);
    if (recording_->pairs == 1 || most == 0) return false;
    const std::size_t stride = (recording_->pairs + most - 1) / most;
    return (series_->pairs().first + pair) % stride == 0 &&
           !context_.results.has_frames_up_to(static_cast<double>(series_->number_of(pair)));
  }

  Exposures<Image> next_images() {
    for (std::size_t pair = series_->pairs().first + series_->done() + reading_.size();
         pair < series_->pairs().end() && reading_.size() <= pairs_read_ahead; ++pair)
      reading_.push_back(std::async(std::launch::async, [this, pair] { return recording_->read(pair); }));
    std::future<Exposures<Image>> images = std::move(reading_.front());
    reading_.pop_front();
    return images.get();
  }

  Progress progress() const {
    const double pairs_done = static_cast<double>(series_->done()) + (in_pair() ? analyser_->fraction() : 0);
    const std::size_t number = series_->number_of(series_->done() - (in_pair() ? 0 : 1));
    std::string position = fmt::format("Pair {}", number);
    if (in_pair() && series_->done() == 0) position += ", " + analyser_->last_step();
    if (shows_mean()) position = fmt::format("Mean of {} pairs", series_->done());
    return {.stage = analyser_->stage() == Analyser::Stage::reconstructing ? "Reconstructing" : "Correlating",
            .position = position,
            .time = shows_mean() ? after_all_frames : static_cast<double>(number),
            .fraction = pairs_done / static_cast<double>(series_->pairs().count),
            .work = pairs_done - static_cast<double>(resumed_pairs_),
            .work_unit = "fields",
            .save_frame = frame_due_,
            .done = done_};
  }

  const RunContext& context_;
  Settings settings_;
  std::unique_ptr<Recording> recording_;
  std::vector<Calibration> calibrations_;
  std::vector<Camera> cameras_;
  Geometry geometry_;
  Cleaner cleaner_;
  std::unique_ptr<Series> series_;
  std::unique_ptr<Analyser> analyser_;
  std::deque<std::future<Exposures<Image>>> reading_;
  Value refinement_;
  Value accuracy_;
  std::size_t resumed_pairs_ = 0;
  Frame shown_;
  bool changed_ = true;
  bool watched_ = false;
  bool frame_due_ = false;
  bool done_ = false;  ///< a slice after the last pair if that has a frame, which must not show the mean
};

}  // namespace

std::unique_ptr<Solver> start_pipeline(const Case& the_case, const RunContext& context) {
  return std::make_unique<Pipeline>(the_case, context);
}

}  // namespace fieldscope::piv

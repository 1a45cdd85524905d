#include "engine/piv/preview.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/piv/input/self_calibration.h"
#include "engine/piv/results/contact_sheet.h"

namespace fieldscope::piv {
namespace {

/// Changes with the values of these groups, or with any file that they name.
Value stamp_of(const Case& the_case, const Settings& settings) {
  Value::List stamp{the_case.file().string()};
  for (const char* key : {"source", "cameras", "synthetic", "recording", "calibration"})
    stamp.push_back(the_case.values()[key]);
  std::error_code ignored;
  for (const CameraSettings& camera : settings.cameras) {
    for (const Files* files : {&camera.images, &camera.second_images, &camera.calibration}) {
      for (const std::filesystem::path& file : *files)
        stamp.emplace_back(std::to_string(last_write_time(file, ignored).time_since_epoch().count()));
    }
  }
  return stamp;
}

/// A camera that lacks its calibration would be left out as faulty, and its images with it.
Case with_stand_ins(Case the_case) {
  for (const Problem& problem : the_case.problems()) {
    if (!problem.key.ends_with("].calibration")) continue;
    the_case.set(problem.key, the_case.given(problem.key.substr(0, problem.key.rfind('.')) + ".images"));
  }
  return the_case;
}

void draw_volume(const Lattice& voxels, const Camera& model, std::size_t camera, ContactSheet& sheet) {
  const Box3 box{voxels.min(), voxels.max()};
  for (int edge = 0; edge < 12; ++edge) {
    const int axis = edge / 4;
    Point3 share;
    share[(axis + 1) % 3] = edge % 2;
    share[(axis + 2) % 3] = edge % 4 < 2 ? 0 : 1;
    std::vector<Point> points;
    for (int step = 0; step <= 4; ++step) {
      share[axis] = step / 4.0;
      points.push_back(model(box.at(share)));
    }
    sheet.add_path("Volume", camera, points);
  }
}

class SetupPreviewer final : public Previewer {
 public:
  Preview preview(const Case& the_case, Device device) override {
    preview_ = {.problems = the_case.problems()};
    preview_.attempt([&] {
      const Case sound = with_stand_ins(the_case).sound_part();
      settings_ = read_settings(sound);
      for (CameraSettings& camera : settings_.cameras) {
        if (camera.calibration == camera.images && !preview_.problems.empty()) camera.calibration.clear();
      }
      load(stamp_of(sound, settings_));
      if (calibration_problem_ && preview_.problems.empty()) preview_.problems.push_back(*calibration_problem_);
      if (settings_.view.camera > std::ssize(recording_->sizes))
        throw InputError("there is no such camera", "view.camera");
      Log log;
      draw(device, log);
      preview_.notes = log.entries();
    });
    return std::move(preview_);
  }

 private:
  /// The images show even if the calibration fails.
  void load(const Value& stamp) {
    if (stamp == stamp_) return;
    stamp_ = {};
    recording_ = open_recording(settings_);
    calibrations_.clear();
    calibration_problem_.reset();
    Log log;
    try {
      if (std::ranges::none_of(settings_.cameras, [](const auto& camera) { return camera.calibration.empty(); }))
        calibrations_ = calibrate_all(settings_, *recording_, log);
    } catch (const InputError& error) {
      calibration_problem_ = {error.key(), error.what()};
    }
    calibration_notes_ = log.entries();
    stamp_ = stamp;
  }

  void draw(Device device, Log& log) {
    const std::optional<int> only = settings_.view.camera;
    ContactSheet sheet(recording_->sizes, only ? std::optional<std::size_t>(*only - 1) : std::nullopt);
    const std::size_t number = settings_.view.number;
    const std::size_t pair =
        std::clamp(number, recording_->first_number, recording_->first_number + recording_->pairs - 1) -
        recording_->first_number;
    note_pairing(settings_, *recording_, pair, log);
    for (const LogEntry& entry : calibration_notes_) log.add(entry);

    std::string caption = fmt::format("Pair {}", recording_->first_number + pair);
    if (settings_.view.shown == Shown::calibration) caption = draw_calibration(number - 1, sheet);
    const Executor exec(device);
    std::optional<Cleaner> cleaner;
    preview_.attempt([&] { cleaner.emplace(exec, settings_, *recording_, [] {}); });
    draw_particles(exec, pair, cleaner, sheet);
    preview_.attempt([&] {
      if (calibrations_.empty()) return;
      const Lattice voxels = voxels_for(settings_, *recording_, calibrations_);
      for (std::size_t c = 0; c < calibrations_.size(); ++c) draw_volume(voxels, calibrations_[c].camera, c, sheet);
      const Geometry geometry(settings_, *recording_, cameras_of(calibrations_), voxels, device);
      preview_.device_bytes = geometry.plan.memory.most_bytes;
      if (!cleaner) return;
      check_analysis(settings_, geometry, *cleaner, log);
      if (settings_.source == Source::images && !settings_.refinement.enabled)
        check_cameras(cameras_of(calibrations_), exec, *recording_, *cleaner, voxels, log);
    });
    for (const DrawnMask& mask : settings_.masks) {
      std::vector<Point> outline = mask.region.outline();
      outline.push_back(outline.front());
      if (mask.camera <= std::ssize(recording_->sizes)) sheet.add_path("Masks", mask.camera - 1, outline);
    }
    for (std::size_t c = 0; c < recording_->sizes.size(); ++c) sheet.add_label(c, camera_name(settings_, c));
    preview_.source = sheet.source(device, caption);
  }

  void draw_particles(const Executor& exec, std::size_t pair, const std::optional<Cleaner>& cleaner,
                      ContactSheet& sheet) const {
    const Exposures<Image> raw = recording_->read(pair);
    const Exposures<DeviceImage> cleaned = cleaner ? cleaner->clean(upload(exec, raw)) : Exposures<DeviceImage>{};
    for (std::size_t exposure = 0; exposure < raw.size(); ++exposure) {
      const std::string which = exposure == 0 ? "First exposure" : "Second exposure";
      for (std::size_t c = 0; c < cleaned.at(exposure).size(); ++c) {
        Image image = cleaned.at(exposure)[c].download();
        for (float& value : image.values) value = std::min(value, 1.5F);  // or one glint would darken all else
        sheet.add_image(which + ", cleaned", "", c, image);
      }
      for (std::size_t c = 0; c < raw.at(exposure).size(); ++c)
        sheet.add_image(which + ", raw", "counts", c, raw.at(exposure)[c]);
    }
  }

  /// Returns the caption.
  std::string draw_calibration(std::size_t number, ContactSheet& sheet) const {
    double worst = 0;
    for (const Calibration& calibration : calibrations_)
      worst = std::max(worst, calibration.sources.empty() ? 0 : misfit_of(calibration.camera, calibration.marks()).rms);
    const double readable = recording_->sizes.front().columns / 20.0;
    const double magnification = round_down_nicely(std::clamp(readable / (worst + 1e-9), 1.0, 100.0));
    for (std::size_t c = 0; c < recording_->sizes.size(); ++c) {
      if (const std::optional<Image> picture = plate_picture(settings_, c, number))
        sheet.add_image("Plate", "counts", c, *picture);
      if (c < calibrations_.size() && number < calibrations_[c].sources.size())
        sheet.add_marks(c, calibrations_[c].sources[number].marks, calibrations_[c].camera, magnification);
    }
    return fmt::format("Calibration {}, with misfits drawn {} times their size", number + 1, magnification);
  }

  Preview preview_;
  Settings settings_;
  Value stamp_;
  std::unique_ptr<Recording> recording_;
  std::vector<Calibration> calibrations_;
  std::optional<Problem> calibration_problem_;
  std::vector<LogEntry> calibration_notes_;
};

}  // namespace

std::unique_ptr<Previewer> make_previewer() { return std::make_unique<SetupPreviewer>(); }

}  // namespace fieldscope::piv

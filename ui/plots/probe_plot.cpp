#include "ui/plots/probe_plot.h"

#include <ranges>

#include "engine/base/stopwatch.h"
#include "engine/run/saved_frames.h"
#include "ui/common/strings.h"
#include "ui/viewport/instruments.h"

namespace fieldscope::ui {
namespace {

constexpr double batchSeconds = 0.25;
constexpr int watchPeriod = 500;  // ms

}  // namespace

/// Only the background job touches `plot` and what follows it.
struct ProbePlot::History {
  /// Returns whether there are more. It works on the CPU, which leaves the device and its memory to the run.
  bool readSome() {
    const std::size_t count = count_saved_frames(folder, plot.x.size());
    for (const Stopwatch stopwatch; plot.x.size() < count && stopwatch.seconds() < batchSeconds;) {
      if (!frames) frames.emplace(folder, Device::cpu());
      const Frame frame = frames->read(plot.x.size());
      const bool timed = frame.caption.starts_with("t = ");  // others count cycles or load steps
      plot.x_label = timed ? "Time (s)" : "Saved frame";
      plot.x.push_back(timed ? frame.time : static_cast<double>(plot.x.size() + 1));
      const std::vector values = reader.read(*frames->scene(), frame, request);
      for (auto&& [curve, value] : std::views::zip(plot.curves, values)) curve.y.push_back(value);
    }
    return plot.x.size() < count;
  }

  std::filesystem::path folder;
  PointRequest request;
  Plot plot;
  std::optional<SavedFrames> frames;
  PointReader reader{Device::cpu()};
};

ProbePlot::ProbePlot() : PlotWidget({.headed = true}) {
  setObjectName("probe plot");
  due_.setSingleShot(true);
  due_.callOnTimeout(this, &ProbePlot::readOn);
}

void ProbePlot::follow(const Picture& picture, const std::vector<Point>& pins, const std::filesystem::path& folder) {
  const PictureLayer* layer = picture.measured();
  if (pins.empty() || !layer) {
    stop("No field is on show.");
  } else if (folder.empty()) {
    stop("Run the case to see the shown field at the pins over time.");
  } else if (layer->field.cadence == Cadence::cumulative) {
    stop(toQt(layer->field.label) + " is not saved over time. Show another field.");
  } else if (PointRequest request = pointRequestFor(picture, *layer, pins);
             !history_ || history_->folder != folder || history_->request != request) {
    Plot empty{.title = describePlane(picture, *layer).toStdString(),
               .y_label = titled(layer->field.label, layer->field.unit).toStdString()};
    for (std::size_t i = 1; i <= pins.size(); ++i) empty.curves.push_back({"Pin " + std::to_string(i)});
    setNotice("Reading the saved frames…");
    history_ = releasedInBackground(std::make_shared<History>(folder, std::move(request), std::move(empty)));
    busy_ = true;
    due_.start(0);
  }
}

void ProbePlot::stop(const QString& text) {
  history_.reset();
  busy_ = false;
  if (!isEmpty() || notice() != text) setNotice(text);
}

void ProbePlot::readOn() {
  if (!history_ || std::exchange(reading_, true)) return;
  const auto done = [this, history = history_](bool more) {
    reading_ = false;
    const bool current = history == history_;
    due_.start(more || !current ? 0 : watchPeriod);
    if (!current) return;
    if (history->plot.x.size() > plot().x.size()) setPlot(history->plot);
    if (std::exchange(busy_, more) && isEmpty()) setNotice("No frames have been saved.");
  };
  const auto failed = [this, history = history_](const Failure& failure) {
    reading_ = false;
    if (history != history_) {
      readOn();
      return;
    }
    busy_ = false;
    setNotice("The saved frames could not be read: " + failure.message);
  };
  inBackground(this, [history = history_] { return history->readSome(); }, done, failed);
}

}  // namespace fieldscope::ui

#include "ui/plots/probe_plot.h"

#include <ranges>

#include "engine/base/stopwatch.h"
#include "engine/run/compared_run.h"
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
    const std::size_t count = count_saved_frames(folders.result, plot.x.size());
    for (const Stopwatch stopwatch; plot.x.size() < count && stopwatch.seconds() < batchSeconds;) {
      if (!frames) open();
      const auto frame = std::make_shared<const Frame>(frames->read(plot.x.size()));
      const bool timed = frame->caption.starts_with("t = ");
      const bool paired =
          toQt(frame->caption).contains("pair ", Qt::CaseInsensitive);  // others count cycles or load steps
      const char* counted = paired ? "Pair" : "Saved frame";
      plot.x_label = timed ? "Time (s)" : counted;
      plot.x.push_back(timed || paired ? frame->time : static_cast<double>(plot.x.size() + 1));
      const std::vector values = valuesIn(frame);
      for (auto&& [curve, value] : std::views::zip(plot.curves, values)) curve.y.push_back(value);
    }
    return plot.x.size() < count;
  }

  void open() {
    frames = std::make_unique<SavedFrames>(folders.result, Device::cpu());
    if (folders.subtracted.empty()) return;
    subtracted = std::make_unique<ComparedRun>(folders.subtracted, Device::cpu());
    plot.title = subtracted->difference_title(folders.result) + (plot.title.empty() ? "" : ", " + plot.title);
  }

  std::vector<float> valuesIn(const std::shared_ptr<const Frame>& frame) {
    if (!subtracted) return reader.read(*frames->scene(), *frame, request);
    if (frame->time > subtracted->end_time()) return std::vector(request.places.size(), NAN);
    const auto difference = subtracted->subtract_from(frames->scene(), frame, {&request.field, 1});
    return reader.read(*difference.scene, *difference.frame, request);
  }

  Folders folders;
  PointRequest request;
  Plot plot;
  std::unique_ptr<SavedFrames> frames;
  std::unique_ptr<ComparedRun> subtracted;
  PointReader reader{Device::cpu()};
};

ProbePlot::ProbePlot() : PlotWidget({.headed = true}) {
  setObjectName("probe plot");
  due_.setSingleShot(true);
  due_.callOnTimeout(this, [this] { reading_.request(); });
}

void ProbePlot::follow(const Picture& picture, const std::vector<Point>& pins, const Folders& folders) {
  const PictureLayer* layer = picture.measured();
  if (pins.empty() || !layer) {
    stop("No field is on show.");
  } else if (folders.result.empty()) {
    stop("Run the case to see the shown field at the pins over time.");
  } else if (layer->field.cadence == Cadence::cumulative || layer->field.cadence == Cadence::latest) {
    stop(toQt(layer->field.label) + " is not saved over time. Show another field.");
  } else if (PointRequest request = pointRequestFor(picture, *layer, pins);
             !history_ || history_->folders != folders || history_->request != request) {
    Plot empty{.title = describePlane(picture, *layer).toStdString(),
               .y_label = titled(layer->field.label, layer->field.unit).toStdString()};
    for (std::size_t i = 1; i <= pins.size(); ++i) empty.curves.push_back({"Pin " + std::to_string(i)});
    setNotice("Reading the saved frames…");
    history_ = releasedInBackground(std::make_shared<History>(folders, std::move(request), std::move(empty)));
    busy_ = true;
    reading_.abandon();
    due_.start(0);
  }
}

void ProbePlot::stop(const QString& text) {
  reading_.abandon();
  history_.reset();
  busy_ = false;
  if (!isEmpty() || notice() != text) setNotice(text);
}

void ProbePlot::readOn() {
  if (!history_) return;
  const auto done = [this](bool more) {
    due_.start(more ? 0 : watchPeriod);
    if (history_->plot.x.size() > plot().x.size()) setPlot(history_->plot);
    if (std::exchange(busy_, more) && isEmpty()) setNotice("No frames have been saved.");
  };
  reading_.start([history = history_] { return history->readSome(); }, done,
                 [this](const Failure& failure) {
                   busy_ = false;
                   setNotice("The pins could not be read: " + failure.message);
                 });
}

}  // namespace fieldscope::ui

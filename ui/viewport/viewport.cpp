#include "ui/viewport/viewport.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "engine/base/errors.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/canvas.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/probe.h"
#include "ui/viewport/sketch_pad.h"
#include "ui/viewport/volume_picture.h"

namespace fieldscope::ui {
namespace {

using namespace std::chrono_literals;

constexpr auto framePeriod = 29ms;  // a little over 30 frames a second; more would only slow the solver
constexpr int cpuTimeRatio = 4;     // a frame that keeps the CPU busy gets one part in this many of the time
constexpr auto longestPeriod = 600ms;
constexpr auto draftTime = 50ms;   // for rendering a volume while the user moves it
constexpr auto draftLife = 250ms;  // until it is rendered in full

}  // namespace

Viewport::Viewport(QWidget* parent)
    : QWidget(parent),
      canvas_(Canvas::take(view_, this)),
      overlay_(new Overlay(view_, picture_, this)),
      probe_(new Probe(view_, picture_, canvas_)) {
  setMinimumSize(320, 200);
  poll_.setSingleShot(true);
  poll_.setTimerType(Qt::PreciseTimer);
  connect(&poll_, &QTimer::timeout, this, &Viewport::poll);
  connect(&view_, &View::changed, this, [this] {
    viewChanged_ = true;
    poll_.start(0);
  });
  connect(canvas_, &QOpenGLWidget::frameSwapped, this, [this] {
    if (std::exchange(frameUnseen_, false)) emit frameShown();
  });
}

Viewport::~Viewport() {
  delete overlay_;  // these refer to members
  delete probe_;
  canvas_->disconnect(this);
  canvas_->giveBack();
}

void Viewport::setSource(std::shared_ptr<FrameSource> source) {
  source_ = std::move(source);
  poll_.start(0);
}

void Viewport::setPlaceholder(const QString& text) { overlay_->setPlaceholder(text); }

void Viewport::attach(Sketch& sketch) { overlay_->addSheet(new SketchPad(sketch, view_, canvas_)); }

bool Viewport::upToDate() const {
  if (!source_ || sampling_ || viewChanged_ || picture_.draft || picture_.scene != source_->scene()) return false;
  const auto frame = source_->latest_frame();
  return frame && frame->serial == picture_.serial;
}

QImage Viewport::grabPicture() { return canvas_->grabImage(); }

QImage Viewport::grabFigure() {
  QPixmap figure = QPixmap::fromImage(grabPicture());
  QPainter painter(&figure);
  paintAnnotations(painter, view_, picture_);
  painter.end();
  return figure.toImage();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
  view_.moveCamera([this](Camera& camera) { camera.setScreenSize(size()); });
  canvas_->resize(size());
  overlay_->resize(size());
}

void Viewport::poll() {
  if (sampling_ || !source_) return;
  const bool onScreen = canvas_->isValid() && isVisible() && !window()->isMinimized();
  const auto scene = source_->scene();
  const auto frame = onScreen && scene ? source_->latest_frame() : nullptr;
  if (frame && scene != view_.scene()) {
    view_.setScene(scene);
    transfer_ = canvas_->transferFor(source_->device());
  }
  const bool refining = picture_.draft && Clock::now() - sampledAt_ > draftLife;
  if (frame && (viewChanged_ || refining || frame->serial != picture_.serial)) {
    sample(frame);
  } else {
    poll_.start(Clock::now() - sampledAt_ < 500ms ? 4ms : 40ms);
  }
}

void Viewport::sample(const std::shared_ptr<const Frame>& frame) {
  if (!sampler_ || sampler_->device() != source_->device()) {
    sampler_ = releasedInBackground(std::make_shared<PictureSampler>(source_->device()));
  }
  const PixelGrid grid = view_.scene()->is_rendered() ? PixelGrid{} : view_.camera().visibleGrid(devicePixelRatio());
  Picture plan = planPicture(view_, *frame, grid, transfer_, picture_);
  plan.pixelRatio = devicePixelRatio();
  if (plan.scene->is_rendered())
    planRendering(plan, picture_, devicePixelRatio(), viewChanged_ ? draftTime : longestPeriod / cpuTimeRatio);
  sampling_ = true;
  viewChanged_ = false;
  sampledAt_ = Clock::now();
  inBackground(
      this, [sampler = sampler_, frame, plan] { return sampler->complete(plan, *frame); },
      [this, frame, source = source_](const Picture& picture) {
        if (present(picture)) probe_->follow(source, frame, sampler_);
      },
      [this](const Failure& failure) { fail(failure); });
}

bool Viewport::present(const Picture& picture) {
  sampling_ = false;
  try {
    canvas_->load(picture);
  } catch (const RunError& error) {
    fail({QString(error.what()) + ". Start with FIELDSCOPE_INTEROP=0 to draw through host memory."});
    return false;
  }
  const bool newScene = picture.scene != picture_.scene;
  frameUnseen_ = frameUnseen_ || newScene || picture.serial != picture_.serial;
  picture_ = picture;
  // Only once a scene, or the camera would bob with the waves.
  if (newScene && !picture.rendering)
    view_.moveCamera([this](Camera& camera) { camera.setHeights(picture_.heights()); });
  overlay_->followPicture();
  poll_.start(viewChanged_ ? 0ms : restAfterFrame());
  emit pictureChanged();
  return true;
}

void Viewport::fail(const Failure& failure) {
  sampling_ = false;
  source_.reset();  // or the same fault would come again with every frame
  emit failed({"The view could not be drawn: " + failure.message, failure.badInput});
}

std::chrono::milliseconds Viewport::restAfterFrame() const {
  const std::chrono::nanoseconds sampling = Clock::now() - sampledAt_;
  const auto cpuTime =
      (sampler_->device().is_cuda() ? 0ns : sampling) + (canvas_->drawsInSoftware() ? canvas_->drawingTime() : 0ns);
  const auto period = std::clamp<std::chrono::nanoseconds>(cpuTimeRatio * cpuTime, framePeriod, longestPeriod);
  return std::max(0ms, std::chrono::round<std::chrono::milliseconds>(period - sampling));
}

}  // namespace fieldscope::ui

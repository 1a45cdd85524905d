#include "ui/viewport/probe.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QStatusTipEvent>
#include <QWidget>
#include <QtMath>
#include <utility>

#include "ui/common/background.h"
#include "ui/common/strings.h"
#include "ui/viewport/case_place.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

constexpr int readingPeriod = 30;  // ms
constexpr auto separator = "   ·   ";

QStringList describePlace(const Scene& scene, const Camera& camera, Point place) {
  const std::optional<CasePlace> inCase = placeInCase(scene, camera, place);
  if (!inCase) return {};
  const auto coordinate = [&](double value) {
    const QString number = QString::number(value, 'f', inCase->decimals);
    return scene.is_projected() ? number : withUnit(number, scene.length_unit);
  };
  QStringList parts{"x = " + coordinate(inCase->position.x) + ", y = " + coordinate(inCase->position.y)};
  for (const Layer& layer : scene.layers) {
    const auto* raster = std::get_if<RasterLayer>(&layer.content);
    if (!raster) continue;
    const Point pixel = raster->grid.to_pixel(place);
    if (pixel.x < 0 || pixel.y < 0 || pixel.x >= raster->grid.columns || pixel.y >= raster->grid.rows) continue;
    return parts << QString("column %1, row %2").arg(qFloor(pixel.x)).arg(qFloor(pixel.y));
  }
  return parts;
}

QString describeValue(const Field& field, float value) {
  const QString number = QString::number(value, 'g', field.palette == Palette::labels ? 8 : 6);
  return toQt(field.label) + ": " + withUnit(number, field.unit);
}

QStringList describeParticle(const Scene& scene, const PickedParticle& particle) {
  QStringList coordinates;
  for (int axis = 0; axis < (scene.depth ? 3 : 2); ++axis) {
    const QString number = QString::number(particle.position[axis], 'g', 5);
    coordinates << QString("%1 = %2").arg("xyz"[axis]).arg(withUnit(number, scene.length_unit));
  }
  QStringList parts{"Particle from " + coordinates.join(", ")};
  if (!std::isnan(particle.value)) parts << describeValue(particle.field, particle.value);
  return parts;
}

}  // namespace

Probe::Probe(const View& view, const Picture& picture, QWidget* canvas)
    : QObject(canvas), view_(view), picture_(picture), canvas_(canvas) {
  canvas->installEventFilter(this);
  due_.setSingleShot(true);
  due_.setInterval(readingPeriod);
  connect(&due_, &QTimer::timeout, this, &Probe::read);
}

void Probe::follow(const std::shared_ptr<FrameSource>& source, const std::shared_ptr<const Frame>& frame,
                   std::shared_ptr<PictureSampler> sampler) {
  source_ = source;
  frame_ = frame;
  sampler_ = std::move(sampler);
  read();
}

bool Probe::eventFilter(QObject* /*canvas*/, QEvent* event) {
  if (event->type() == QEvent::MouseMove) {
    pointer_ = static_cast<QMouseEvent*>(event)->position();
    if (!due_.isActive()) due_.start();
  } else if (event->type() == QEvent::Leave) {
    pointer_.reset();
    tell({});
  }
  return false;
}

void Probe::read() {
  const Camera& camera = view_.camera();
  if (!pointer_ || !picture_.scene || (camera.perspective() && !picture_.scene->has_particles())) {
    tell({});
    return;
  }
  if (reading_) {
    due_.start();
    return;
  }
  std::shared_ptr<const Frame> frame = frame_.lock();
  if (const auto source = source_.lock(); source && !frame) frame = source->latest_frame();
  if (!frame) return;

  const Point place = camera.groundUnder(*pointer_, 0);
  const Point reach = Point{1, 1} * camera.scale();
  const auto describe = [sampler = sampler_, picture = picture_, frame, spot = Box{place - reach, place + reach},
                         camera, place, pixel = *pointer_] {
    if (const auto particle = sampler->pick(picture, *frame, pixel))
      return describeParticle(*picture.scene, *particle).join(separator);
    if (picture.rendering && picture.camera.perspective()) return QString();
    QStringList parts = describePlace(*picture.scene, camera, place);
    for (const PictureLayer& layer : picture.layers) {
      const float value = sampler->probe(*picture.scene, *frame, layer, spot);
      if (std::isnan(value)) continue;
      if (const auto& drawing = layer.drawing)
        parts << describeSection(drawing->section, drawing->lattice, picture.scene->length_unit);
      if (layer.field.layered) parts << describeStratum(layer.stratum, layer.strata);
      parts << describeValue(layer.field, value);
    }
    parts.removeDuplicates();
    return parts.join(separator);
  };
  const auto finish = [this](const QString& text) {
    reading_ = false;
    if (pointer_) tell(text);
  };
  reading_ = true;
  inBackground(this, describe, finish, [finish](const Failure& failure) { finish(failure.message); });
}

// The window shows a status tip in its status bar.
void Probe::tell(const QString& text) {
  if (std::exchange(told_, text) == text) return;
  QStatusTipEvent tip(text);
  QCoreApplication::sendEvent(canvas_->window(), &tip);
}

}  // namespace fieldscope::ui

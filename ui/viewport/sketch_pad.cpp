#include "ui/viewport/sketch_pad.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <utility>

#include "engine/io/projection.h"
#include "ui/common/strings.h"
#include "ui/common/widgets.h"
#include "ui/setup/sketch.h"
#include "ui/viewport/case_place.h"
#include "ui/viewport/feature_drawing.h"
#include "ui/viewport/handle_pad.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

QString requestOf(const Sketch& sketch) {
  const bool begun = !sketch.corners().empty();
  switch (sketch.form()) {
    case Feature::Form::point: return "click the place";
    case Feature::Form::line: return "click along the line";
    case Feature::Form::polygon: return "click the corners";
    case Feature::Form::rectangle: return begun ? "click the opposite corner" : "click a corner";
    default: return begun ? "click on the rim" : "click the centre";
  }
}

QString sketchHint(const Sketch& sketch) {
  QStringList parts{sketch.missing() > 0 ? toQt(sketch.parameter()->label) + ": " + requestOf(sketch)
                                         : "Double-click or Enter ends"};
  if (!sketch.corners().empty()) parts << "Backspace goes back";
  return (parts << "Esc cancels").join(hintSeparator);
}

}  // namespace

SketchPad::SketchPad(Sketch& sketch, View& view, QWidget* canvas)
    : sketch_(sketch), view_(view), canvas_(canvas), usualCursor_(canvas->cursor()) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
  column(this, 0, 0)->addWidget(new HandlePad(sketch.document(), view, canvas));
  canvas_->installEventFilter(this);
  connect(&sketch_, &Sketch::changed, this, &SketchPad::followSketch);
  connect(&view_, &View::sceneChanged, this, &SketchPad::followScene);
  connect(&view_, &View::changed, this, [this] {
    if (view_.camera().perspective()) sketch_.cancel();
  });
}

void SketchPad::followScene() {
  const Scene& scene = *view_.scene();
  if (std::exchange(caseCrs_, scene.case_crs) != scene.case_crs) sketch_.cancel();
  const auto middle = [](const std::array<double, 2>& z) { return std::round(1e6 * (z[0] + z[1]) / 2) / 1e6; };
  sketch_.setPossible(scene.in_case_coordinates, scene.depth.transform(middle));
  placeCorners();
}

void SketchPad::followSketch() {
  placeCorners();
  canvas_->setCursor(sketch_.parameter() ? Qt::CrossCursor : usualCursor_);
  update();
  if (!sketch_.parameter()) {
    pointer_ = pressed_ = {};
    return;
  }
  canvas_->setFocus();
  if (view_.camera().perspective()) view_.moveCamera([](Camera& camera) { camera.setPerspective(false); });
}

bool SketchPad::eventFilter(QObject* /*canvas*/, QEvent* event) {
  if (!sketch_.parameter()) return false;
  if (event->type() == QEvent::KeyPress) return takeKey(*static_cast<QKeyEvent*>(event));
  if (const auto* mouse = dynamic_cast<QMouseEvent*>(event)) return takeMouse(*mouse);
  if (event->type() == QEvent::Leave) {
    pointer_.reset();
    update();
  }
  return false;
}

bool SketchPad::takeMouse(const QMouseEvent& event) {
  pointer_ = event.position();
  update();
  const bool left = event.button() == Qt::LeftButton;
  switch (event.type()) {
    case QEvent::MouseButtonPress: pressed_ = pointer_; return false;
    case QEvent::MouseButtonDblClick:
      if (left) sketch_.finish();  // its first click has added the corner
      return true;
    case QEvent::MouseButtonRelease:
      if (!std::exchange(pressed_, {})) return false;
      if (left) addCorner(event.position());
      if (event.button() == Qt::RightButton) sketch_.finish();
      return false;
    default:
      if (pressed_ && QLineF(*pressed_, event.position()).length() > clickSlack) pressed_.reset();
      return pressed_.has_value();
  }
}

bool SketchPad::takeKey(const QKeyEvent& event) {
  switch (event.key()) {
    case Qt::Key_Return:
    case Qt::Key_Enter: sketch_.finish(); return true;
    case Qt::Key_Backspace: sketch_.removeLast(); return true;
    case Qt::Key_Escape: sketch_.cancel(); return true;
    default: return false;
  }
}

void SketchPad::addCorner(QPointF pixel) {
  if (!sketch_.takesClicks()) return;  // its view is still being made
  const Camera& camera = view_.camera();
  if (sketch_.form() == Feature::Form::circle && !corners_.empty()) {
    sketch_.addRadius(radiusTo(camera, corners_.front(), pixel));
  } else if (const auto place = placeInCase(*view_.scene(), camera, camera.groundUnder(pixel, 0))) {
    sketch_.add(place->position);
  }
}

void SketchPad::placeCorners() {
  corners_ = sketch_.parameter() ? sketch_.corners() : std::vector<Point>();
  if (!corners_.empty()) transform_points(view_.scene()->case_crs, view_.scene()->crs, corners_);
}

void SketchPad::paintEvent(QPaintEvent* /*event*/) {
  if (!sketch_.parameter()) return;
  const Camera& camera = view_.camera();
  Feature band{.form = sketch_.form(), .corners = corners_};
  if (pointer_ && !corners_.empty()) {
    const Point place = camera.groundUnder(*pointer_, 0);
    switch (band.form) {
      case Feature::Form::circle: band.radius = length(place - corners_.front()); break;
      case Feature::Form::rectangle: band.corners = rectangleBetween(corners_.front(), place); break;
      default: band.corners.push_back(place);
    }
  }
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  paintFeature(painter, camera, band, Emphasis::selected);
  paintHint(painter, camera, sketchHint(sketch_));
}

}  // namespace fieldscope::ui

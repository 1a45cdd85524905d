#include "ui/viewport/sketch_pad.h"

#include <QKeyEvent>
#include <QMouseEvent>
#include <QPainter>
#include <utility>

#include "engine/io/projection.h"
#include "ui/common/strings.h"
#include "ui/setup/sketch.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/case_place.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

constexpr double clickSlack = 5;  // pixels that the mouse may slip during a click

QString hintFor(const Sketch& sketch) {
  const Parameter& parameter = *sketch.parameter();
  QStringList parts{toQt(parameter.label) + ": click "};
  if (parameter.kind == ParameterKind::point) {
    parts[0] += "the place";
  } else if (sketch.missing() > 0) {
    parts[0] += parameter.kind == ParameterKind::line ? "along the line" : "the corners";
  } else {
    parts = {"Double-click or Enter ends"};
  }
  if (!sketch.corners().empty()) parts << "Backspace goes back";
  return (parts << "Esc cancels").join("  ·  ");
}

}  // namespace

SketchPad::SketchPad(Sketch& sketch, View& view, QWidget* canvas)
    : sketch_(sketch), view_(view), canvas_(canvas), usualCursor_(canvas->cursor()) {
  setAttribute(Qt::WA_TransparentForMouseEvents);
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
  sketch_.setPossible(scene.in_case_coordinates);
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
  const Camera& camera = view_.camera();
  if (const auto place = placeInCase(*view_.scene(), camera, camera.groundUnder(pixel, 0)))
    sketch_.add(place->position);
}

void SketchPad::placeCorners() {
  corners_ = sketch_.parameter() ? sketch_.corners() : std::vector<Point>();
  if (!corners_.empty()) transform_points(view_.scene()->case_crs, view_.scene()->crs, corners_);
}

void SketchPad::paintEvent(QPaintEvent* /*event*/) {
  if (!sketch_.parameter()) return;
  QPolygonF corners;
  for (const Point corner : corners_) corners << view_.camera().project({corner.x, corner.y}).value_or(QPointF());
  QPolygonF band = corners;
  if (pointer_) band << *pointer_;

  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const bool closed = sketch_.parameter()->kind == ParameterKind::shape;
  painter.setBrush(QColor(255, 255, 255, 36));
  // Light on dark, to be seen on any colour.
  for (const auto& [colour, width] : {std::pair{viewShade, 4.5}, {viewInk, 1.8}}) {
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    closed ? painter.drawPolygon(band) : painter.drawPolyline(band);
  }
  painter.setPen(QPen(viewShade, 1.5));
  painter.setBrush(viewInk);
  for (const QPointF corner : corners) painter.drawEllipse(corner, 4, 4);

  const QRectF belowCaption = (QRectF(rect()) - viewMargins).adjusted(0, fontMetrics().height() + 16, 0, 0);
  paintNote(painter, hintFor(sketch_), belowCaption, Qt::AlignLeft | Qt::AlignTop);
}

}  // namespace fieldscope::ui

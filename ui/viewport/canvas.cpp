#include "ui/viewport/canvas.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <QRegularExpression>
#include <cmath>
#include <utility>

#include <vtkGenericOpenGLRenderWindow.h>
#include <vtkRenderer.h>

#include "ui/viewport/picture_prop.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {

namespace {

/// The hidden parent of the spare canvases.
QWidget& shelf() {
  static QWidget* const widget = [] {
    qAddPostRoutine([] { delete &shelf(); });
    return new QWidget;
  }();
  return *widget;
}

}  // namespace

Canvas* Canvas::take(View& view, QWidget* parent) {
  const QObjectList& spares = shelf().children();
  Canvas* canvas = spares.empty() ? new Canvas(parent) : static_cast<Canvas*>(spares.back());
  if (canvas->parent() != parent) canvas->setParent(parent);
  canvas->setCursor(Qt::OpenHandCursor);
  canvas->view_ = &view;
  connect(&view, &View::changed, canvas, &Canvas::followCamera);
  canvas->followCamera();
  return canvas;
}

void Canvas::giveBack() {
  std::exchange(view_, nullptr)->disconnect(this);
  drawDue_ = false;
  makeCurrent();
  prop_->ReleaseGraphicsResources(renderWindow());
  setParent(&shelf());
  if (shelf().children().size() > 2) delete this;
}

Canvas::Canvas(QWidget* parent) : QVTKOpenGLNativeWidget(parent) {
  setMouseTracking(true);
  setAttribute(Qt::WA_Hover, false);
  renderer_->AddViewProp(prop_);
  renderWindow()->SetMultiSamples(0);  // outlines are cut by the shader, which multisampling does not smooth
  renderWindow()->AddRenderer(renderer_);

  connect(this, &QOpenGLWidget::frameSwapped, this, [this] {
    if (drawingSince_) drawingTime_ = std::chrono::steady_clock::now() - *drawingSince_;
    drawingSince_.reset();
  });
}

Canvas::~Canvas() {
  // VTK would delete the textures before it tells the prop, which has to unregister them first.
  makeCurrent();
  prop_->ReleaseGraphicsResources(renderWindow());
}

void Canvas::initializeGL() {
  QVTKOpenGLNativeWidget::initializeGL();
  const QString driver = reinterpret_cast<const char*>(context()->functions()->glGetString(GL_RENDERER));
  software_ = driver.contains(QRegularExpression("llvmpipe|softpipe|SWR|Software"));
  prop_->setQuadBudget(software_ ? 24'000 : 200'000);
}

Transfer Canvas::transferFor(Device device) {
  makeCurrent();
  return interopPossible(device) ? Transfer::interop : Transfer::hostCopy;
}

void Canvas::load(const Picture& picture) {
  makeCurrent();
  prop_->load(picture, RenderWindow);
  requestDraw();
}

QImage Canvas::grabImage() {
  drawIfDue();
  return grabFramebuffer().convertToFormat(QImage::Format_RGB32);
}

// A queued call gathers the changes of one turn of the event loop and, unlike a timer, comes before Qt's repaint.
void Canvas::requestDraw() {
  if (!std::exchange(drawDue_, true)) QMetaObject::invokeMethod(this, &Canvas::drawIfDue, Qt::QueuedConnection);
}

void Canvas::drawIfDue() {
  if (!std::exchange(drawDue_, false) || !isValid()) return;
  drawingSince_ = std::chrono::steady_clock::now();
  renderWindow()->Render();
}

void Canvas::followCamera() {
  prop_->setView(view_->camera(), viewBackground, renderer_);
  requestDraw();
}

// The base class would hand the mouse and the keys to VTK's interactor, which moves a camera of its own.
bool Canvas::event(QEvent* event) {
  return QOpenGLWidget::event(event);  // NOLINT(bugprone-parent-virtual-call)
}

void Canvas::mousePressEvent(QMouseEvent* event) { lastMouse_ = event->position(); }

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (event->buttons() == Qt::NoButton) return;
  const QPointF from = std::exchange(lastMouse_, event->position());
  const QPointF degrees = (lastMouse_ - from) * 0.35;
  const bool turning = view_->camera().perspective() && event->buttons() == Qt::LeftButton && !event->modifiers();
  view_->moveCamera(
      [&](Camera& camera) { turning ? camera.orbit(-degrees.x(), degrees.y()) : camera.pan(from, lastMouse_); });
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* /*event*/) { view_->moveCamera(&Camera::fit); }

void Canvas::wheelEvent(QWheelEvent* event) {
  const double notches = event->angleDelta().y() / 120.0;
  view_->moveCamera([&](Camera& camera) { camera.zoom(std::pow(1.25, notches), event->position()); });
}

}  // namespace fieldscope::ui

#pragma once

#include <chrono>
#include <optional>

#include <QVTKOpenGLNativeWidget.h>
#include <vtkNew.h>

#include "ui/viewport/picture.h"

class vtkRenderer;

namespace fieldscope::ui {

class PictureProp;

/// The OpenGL surface of a viewport. It draws pictures through the view's camera, which the mouse moves.
class Canvas : public QVTKOpenGLNativeWidget {
 public:
  /// A spare one, if there is one. That has its shaders already, and drivers keep some memory for each new context.
  static Canvas* take(View& view, QWidget* parent);
  /// Lets go of the view, the picture and the parent, and becomes a spare.
  void giveBack();
  ~Canvas() override;

  /// These two need `isValid()`.
  Transfer transferFor(Device device);
  void load(const Picture& picture);

  /// What is drawn, at the screen's resolution.
  QImage grabImage();

  /// Whether OpenGL runs on the CPU.
  bool drawsInSoftware() const { return software_; }
  /// From the start of the last drawing until it was on the screen.
  std::chrono::nanoseconds drawingTime() const { return drawingTime_; }

 protected:
  void initializeGL() override;
  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;

 private:
  explicit Canvas(QWidget* parent);

  void followCamera();
  void requestDraw();
  void drawIfDue();

  View* view_ = nullptr;
  vtkNew<vtkRenderer> renderer_;
  vtkNew<PictureProp> prop_;
  QPointF lastMouse_;
  bool drawDue_ = false;
  bool software_ = false;
  std::optional<std::chrono::steady_clock::time_point> drawingSince_;
  std::chrono::nanoseconds drawingTime_{};
};

}  // namespace fieldscope::ui

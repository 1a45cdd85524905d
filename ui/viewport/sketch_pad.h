#pragma once

#include <QWidget>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/geometry.h"

class QKeyEvent;
class QMouseEvent;

namespace fieldscope::ui {

class Sketch;
class View;

/// A clear sheet that shows a sketch in progress, and takes clicks and keys from the canvas for it. Drags and the wheel
/// still move the camera.
class SketchPad : public QWidget {
 public:
  SketchPad(Sketch& sketch, View& view, QWidget* canvas);

 protected:
  bool eventFilter(QObject* canvas, QEvent* event) override;
  void paintEvent(QPaintEvent* event) override;

 private:
  void followScene();
  void followSketch();
  /// These return whether the canvas must not get the event.
  bool takeMouse(const QMouseEvent& event);
  bool takeKey(const QKeyEvent& event);
  void addCorner(QPointF pixel);
  void placeCorners();

  Sketch& sketch_;
  View& view_;
  QWidget* canvas_;
  QCursor usualCursor_;
  std::string caseCrs_;
  std::vector<Point> corners_;  ///< the sketch's, in the coordinates of the scene
  std::optional<QPointF> pointer_;
  std::optional<QPointF> pressed_;  ///< where a button went down, until that turns into a drag
};

}  // namespace fieldscope::ui

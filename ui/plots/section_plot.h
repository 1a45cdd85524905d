#pragma once

#include <QWidget>
#include <memory>
#include <optional>

#include "engine/run/plot.h"
#include "ui/viewport/picture.h"

namespace fieldscope::ui {

class Axes;

/// Draws the vertical section of a picture, in the colours of its layer. Pointing at it reads it.
class SectionPlot : public QWidget {
 public:
  SectionPlot();

  void setPicture(const Picture& picture);
  /// Where a distance along the line and a height are drawn.
  QPointF pixelOf(double distance, double height) const;
  /// What the pointer is told at a pixel. Empty outside the axes.
  QString readingAt(QPointF pixel) const;
  /// All but the reading, at twice the screen's resolution.
  QImage grabFigure() const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  void traceOutlines(const std::string& unit);
  Axes axes() const;
  std::size_t columnAt(double share) const;
  void paintFigure(QPainter& painter) const;
  void paintBody(QPainter& painter, const Axes& axes) const;
  void paintOutlines(QPainter& painter, const Axes& axes) const;
  void paintHeading(QPainter& painter, const QRectF& frame) const;
  void paintColourBar(QPainter& painter, const QRectF& frame) const;

  std::shared_ptr<const VerticalSection> section_;
  std::weak_ptr<const Scene> scene_;
  SectionRequest request_;
  PictureLayer layer_;
  QString caption_;
  Interval heights_;  ///< only grows while the line stays, so that the axis does not move with the waves
  double distanceUnit_ = 1;
  Plot outlines_;
  std::optional<QPointF> pointer_;
};

}  // namespace fieldscope::ui

#pragma once

#include <memory>

#include "ui/plots/axes.h"
#include "ui/viewport/picture.h"

namespace fieldscope::ui {

/// The vertical section of a picture in the colours of its layer, on the screen or in a figure.
class SectionDrawing {
 public:
  void setPicture(const Picture& picture);
  bool isEmpty() const { return !section_; }

  void paint(QPainter& painter, const Sheet& sheet) const;
  /// Where a distance along the line and a height are drawn.
  QPointF pixelOf(const Sheet& sheet, double distance, double height) const;
  /// What the pointer is told at a pixel. Empty outside the axes.
  QString readingAt(const Sheet& sheet, QPointF pixel) const;
  /// A row for each column of the section, with a value for each stratum.
  std::string csv() const;

 private:
  void traceOutlines(const std::string& unit);
  Axes axesOn(const Sheet& sheet) const;
  std::size_t columnAt(double share) const;
  void paintBody(QPainter& painter, const Sheet& sheet, const Axes& axes) const;
  void paintOutlines(QPainter& painter, const Sheet& sheet, const Axes& axes) const;
  void paintHeading(QPainter& painter, const Sheet& sheet, const QRectF& frame) const;
  void paintColourBar(QPainter& painter, const Sheet& sheet, const QRectF& frame) const;

  std::shared_ptr<const VerticalSection> section_;
  std::weak_ptr<const Scene> scene_;
  SectionRequest request_;
  PictureLayer layer_;
  QString caption_;
  std::string lengthUnit_;
  Interval heights_;  ///< only grows while the line stays, so that the axis does not move with the waves
  double distanceUnit_ = 1;
  Plot outlines_;
};

}  // namespace fieldscope::ui

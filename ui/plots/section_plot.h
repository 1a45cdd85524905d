#pragma once

#include <optional>

#include "ui/plots/chart.h"
#include "ui/plots/section_drawing.h"

namespace fieldscope::ui {

/// Shows the vertical section of a picture. Pointing at it reads it.
class SectionPlot : public Chart {
 public:
  SectionPlot() { setObjectName("section plot"); }

  void setPicture(const Picture& picture);
  QPointF pixelOf(double distance, double height) const { return drawing_.pixelOf(sheet(), distance, height); }
  QString readingAt(QPointF pixel) const { return drawing_.readingAt(sheet(), pixel); }

  std::string csv() const override { return drawing_.csv(); }
  bool isEmpty() const override { return drawing_.isEmpty(); }

 protected:
  Drawing drawing() const override { return std::bind_front(&SectionDrawing::paint, drawing_); }
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  SectionDrawing drawing_;
  std::optional<QPointF> pointer_;
};

}  // namespace fieldscope::ui

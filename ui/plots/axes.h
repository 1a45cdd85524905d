#pragma once

#include <QLineF>
#include <QList>
#include <QRectF>

#include "engine/run/plot.h"
#include "ui/common/ticks.h"

class QFontMetricsF;
class QPainter;

namespace fieldscope::ui {

/// The frame of a plot: its ranges, and where they lie on the screen.
class Axes {
 public:
  /// `area` includes the ticks and labels. `plot` must outlive the axes.
  Axes(const Plot& plot, const QRectF& area, const QFontMetricsF& font);

  void paint(QPainter& painter) const;
  /// A curve as lines on the screen: at most two for each column of pixels, which keep its extremes.
  QList<QLineF> trace(const Curve& curve) const;

 private:
  QPointF pixelOf(double x, double y) const;

  const Plot& plot_;
  Interval x_;
  Interval y_;
  std::vector<Tick> yTicks_;
  QRectF frame_;
  double lineHeight_;
};

}  // namespace fieldscope::ui

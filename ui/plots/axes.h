#pragma once

#include <QLineF>
#include <QList>
#include <QRectF>
#include <optional>

#include "engine/run/plot.h"
#include "ui/plots/axis.h"
#include "ui/plots/chart.h"

namespace fieldscope::ui {

/// A point of a curve.
struct Reading {
  std::size_t curve;
  QPointF pixel;
  QString text;
};

/// The frame of a plot: its ranges, and where they lie on the screen.
class Axes {
 public:
  /// `area` includes the ticks and labels. `plot` must outlive the axes.
  Axes(const Plot& plot, const QRectF& area, const QFontMetricsF& font, std::optional<Interval> xRange = {},
       std::optional<Interval> yRange = {});

  void paint(QPainter& painter, const Sheet& sheet) const;
  /// A curve as lines on the screen: at most two for each column of pixels, which keep its extremes.
  QList<QLineF> trace(const Curve& curve) const;
  /// A curve's points on the screen. Those in gaps are not finite.
  QList<QPointF> points(const Curve& curve) const;
  /// The point nearest to a pixel, unless all are far from it.
  std::optional<Reading> read(QPointF pixel) const;

  const QRectF& frame() const { return frame_; }
  QPointF pixelOf(double x, double y) const;
  double yAt(double pixelRow) const;
  /// "12.5 µs,  3 V"
  QString describe(double x, double y, int digits) const;

 private:
  const Plot& plot_;
  Axis x_;
  Axis y_;
  std::vector<Tick> yTicks_;
  QRectF frame_;
  double lineHeight_;
};

/// Points that are not finite are gaps. On the screen, those within a pixel of the last one are passed over.
void paintThrough(QPainter& painter, const QList<QPointF>& points);

/// Rings a pixel of a plot, and puts `text` beside it.
void paintReading(QPainter& painter, const QWidget& plot, QPointF pixel, const QString& text, const QColor& colour);

}  // namespace fieldscope::ui

#pragma once

#include <QWidget>
#include <optional>

#include "engine/run/plot.h"

namespace fieldscope::ui {

class Axes;

/// Draws a plot. Pointing at a name in the legend picks out its curve, and pointing at a curve reads it.
class PlotWidget : public QWidget {
 public:
  PlotWidget();

  void setPlot(Plot plot);
  const Plot& plot() const { return plot_; }

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  /// The places of as many legend entries as fit, in columns at the right.
  QList<QRectF> legendCells() const;
  void paintLegend(QPainter& painter, const QList<QRectF>& cells) const;
  void paintCurve(QPainter& painter, const Axes& axes, std::size_t curve) const;
  void paintReading(QPainter& painter, const Axes& axes) const;
  QColor colourOf(std::size_t curve) const;

  Plot plot_;
  std::optional<std::size_t> picked_;
  std::optional<QPointF> pointer_;
};

}  // namespace fieldscope::ui

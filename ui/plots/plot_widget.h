#pragma once

#include <QWidget>
#include <optional>

#include "engine/run/plot.h"

namespace fieldscope::ui {

/// Draws a plot. Pointing at a name in the legend picks out its curve.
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
  QColor colourOf(std::size_t curve) const;
  void pick(std::optional<std::size_t> curve);

  Plot plot_;
  std::optional<std::size_t> picked_;
};

}  // namespace fieldscope::ui

#pragma once

#include <optional>
#include <utility>

#include "ui/plots/chart.h"
#include "ui/plots/plot_drawing.h"

namespace fieldscope::ui {

/// Shows a plot. Pointing at a name in the legend picks out its curve, and pointing at a curve reads it.
class PlotWidget : public Chart {
 public:
  explicit PlotWidget(PlotDrawing drawing = {}) : drawing_(std::move(drawing)) {}

  void setPlot(Plot plot);
  const Plot& plot() const { return drawing_.plot; }
  /// Takes the place of the plot.
  void setNotice(const QString& text);
  QString notice() const override { return drawing_.notice; }

  std::string csv() const override { return toCsv(plot()); }
  bool isEmpty() const override { return plot().curves.empty(); }

 protected:
  Drawing drawing() const override;
  void paintEvent(QPaintEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  PlotDrawing drawing_;
  std::optional<QPointF> pointer_;
};

}  // namespace fieldscope::ui

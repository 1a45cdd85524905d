#include "ui/plots/plot_widget.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>

#include "ui/common/strings.h"

namespace fieldscope::ui {

void PlotWidget::setPlot(Plot plot) {
  drawing_.plot = std::move(plot);
  update();
}

void PlotWidget::setNotice(const QString& text) {
  drawing_.notice = text;
  setPlot({});
}

Chart::Drawing PlotWidget::drawing() const {
  PlotDrawing whole = drawing_;
  whole.picked.reset();
  return std::bind_front(&PlotDrawing::paint, std::move(whole));
}

void PlotWidget::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  drawing_.paint(painter, sheet());
  if (!pointer_ || drawing_.picked || isEmpty()) return;
  const std::optional<Reading> reading = drawing_.axesOn(sheet()).read(*pointer_);
  if (!reading) return;
  painter.setRenderHint(QPainter::Antialiasing);
  const QString text = toQt(plot().curves[reading->curve].name) + ":  " + reading->text;
  paintReading(painter, *this, reading->pixel, text, drawing_.colourOf(reading->curve, sheet()));
}

void PlotWidget::mouseMoveEvent(QMouseEvent* event) {
  const QList<QRectF> cells = drawing_.legendCells(sheet());
  const auto under = std::ranges::find_if(cells, [&](const QRectF& cell) { return cell.contains(event->position()); });
  drawing_.picked = under == cells.end() ? std::nullopt : std::optional<std::size_t>(under - cells.begin());
  pointer_ = event->position();
  update();
}

void PlotWidget::leaveEvent(QEvent* /*event*/) {
  drawing_.picked.reset();
  pointer_.reset();
  update();
}

}  // namespace fieldscope::ui

#include "ui/plots/plot_widget.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "ui/common/strings.h"
#include "ui/plots/axes.h"

namespace fieldscope::ui {
namespace {

constexpr std::array<QRgb, 8> distinctColours{0x1769c4, 0xe07b00, 0x12946a, 0xc9372c,
                                              0x8455c9, 0x1aa3c4, 0xcc5c9e, 0x6b7280};
constexpr double margin = 10;
constexpr double swatch = 20;
constexpr std::size_t mostDots = 40;  // points of a curve that are each marked

}  // namespace

PlotWidget::PlotWidget() {
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumHeight(110);
}

void PlotWidget::setPlot(Plot plot) {
  plot_ = std::move(plot);
  update();
}

QColor PlotWidget::colourOf(std::size_t curve) const {
  const double hue = std::fmod(0.6 + 0.381966 * static_cast<double>(curve), 1.0);  // by the golden angle
  QColor colour = curve < distinctColours.size() ? QColor(distinctColours[curve])
                                                 : QColor::fromHsvF(hue, 0.8F, curve % 2 == 0 ? 0.8F : 0.6F);
  if (palette().base().color().lightnessF() < 0.5F) colour = colour.lighter(140);
  if (picked_ && picked_ != curve) colour.setAlpha(45);
  return colour;
}

QList<QRectF> PlotWidget::legendCells() const {
  const QFontMetricsF metrics(font());
  double widest = 0;
  for (const Curve& curve : plot_.curves) widest = std::max(widest, metrics.horizontalAdvance(toQt(curve.name)));
  const QSizeF cell(std::min(widest, 0.25 * width()) + swatch + 8, metrics.height());
  const int rows = std::max(1, static_cast<int>((height() - 2 * margin) / cell.height()));
  const int mostColumns = std::max(1, static_cast<int>(0.42 * width() / cell.width()));
  const int count = std::min(static_cast<int>(plot_.curves.size()), rows * mostColumns);
  const int columns = (count + rows - 1) / rows;

  QList<QRectF> cells;
  for (int i = 0; i < count; ++i) {
    const int fromRight = columns - i / rows;
    cells.append({{width() - fromRight * cell.width(), margin + (i % rows) * cell.height()}, cell});
  }
  return cells;
}

void PlotWidget::paintLegend(QPainter& painter, const QList<QRectF>& cells) const {
  const std::size_t shown = cells.size();
  for (std::size_t i = 0; i < shown; ++i) {
    const QRectF& cell = cells[i];
    painter.setPen(palette().color(QPalette::Text));
    if (i + 1 == shown && shown < plot_.curves.size()) {
      painter.drawText(cell, QString("+%1").arg(plot_.curves.size() - i));
      return;
    }
    const QRectF label = cell.adjusted(swatch, 0, 0, 0);
    painter.drawText(label, fontMetrics().elidedText(toQt(plot_.curves[i].name), Qt::ElideRight, label.width()));
    painter.fillRect(QRectF(cell.left(), cell.center().y() - 1.5, swatch - 6, 3), colourOf(i));
  }
}

void PlotWidget::paintCurve(QPainter& painter, const Axes& axes, std::size_t curve) const {
  const QColor colour = colourOf(curve);
  if (!plot_.scatter) {
    const bool bold = picked_ == curve || plot_.curves.size() <= distinctColours.size();  // only hairlines are fast
    painter.setPen(QPen(colour, bold ? 1.6 : 0, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(axes.trace(plot_.curves[curve]));
    if (plot_.x.size() > mostDots) return;
  }
  painter.setPen(QPen(colour, 4.5, Qt::SolidLine, Qt::RoundCap));
  for (const QPointF point : axes.points(plot_.curves[curve])) {
    if (!std::isfinite(point.x() + point.y())) continue;
    if (plot_.scatter) {
      painter.fillRect(QRect(point.toPoint(), QSize(2, 2)), colour);
    } else {
      painter.drawPoint(point);
    }
  }
}

void PlotWidget::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  painter.fillRect(rect(), palette().base());
  const QList<QRectF> cells = legendCells();
  const double right = (cells.empty() ? width() : cells.front().left()) - 2.4 * margin;
  const Axes axes(plot_, QRectF(QPointF(4, margin + 2), QPointF(right, height() - 4)), QFontMetricsF(font()));
  axes.paint(painter, palette());
  paintLegend(painter, cells);

  painter.setRenderHint(QPainter::Antialiasing, !plot_.scatter);
  for (std::size_t i = 0; i < plot_.curves.size(); ++i) paintCurve(painter, axes, i);
  painter.setRenderHint(QPainter::Antialiasing);
  paintReading(painter, axes);
}

void PlotWidget::paintReading(QPainter& painter, const Axes& axes) const {
  const std::optional<Reading> reading = pointer_ && !picked_ ? axes.read(*pointer_) : std::nullopt;
  if (!reading) return;
  const QString text = toQt(plot_.curves[reading->curve].name) + ":  " + reading->text;
  ui::paintReading(painter, *this, reading->pixel, text, colourOf(reading->curve));
}

void PlotWidget::mouseMoveEvent(QMouseEvent* event) {
  const QList<QRectF> cells = legendCells();
  const auto under = std::ranges::find_if(cells, [&](const QRectF& cell) { return cell.contains(event->position()); });
  picked_ = under == cells.end() ? std::nullopt : std::optional<std::size_t>(under - cells.begin());
  pointer_ = event->position();
  update();
}

void PlotWidget::leaveEvent(QEvent* /*event*/) {
  picked_.reset();
  pointer_.reset();
  update();
}

}  // namespace fieldscope::ui

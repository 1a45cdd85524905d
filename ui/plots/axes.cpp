#include "ui/plots/axes.h"

#include <QPainter>
#include <QWidget>
#include <algorithm>
#include <cmath>
#include <optional>
#include <span>
#include <utility>

#include "ui/common/painting.h"

namespace fieldscope::ui {
namespace {

constexpr double readingReach = 30;  // pixels

std::vector<std::span<const double>> valuesOf(const std::vector<Curve>& curves) {
  std::vector<std::span<const double>> series;
  std::ranges::transform(curves, std::back_inserter(series), [](const Curve& curve) { return std::span(curve.y); });
  return series;
}

}  // namespace

Axes::Axes(const Plot& plot, const QRectF& area, const QFontMetricsF& font, std::optional<Interval> xRange,
           std::optional<Interval> yRange)
    : plot_(plot),
      x_(plot.x_label, plot.logarithmic_x, {plot.x}, xRange),
      y_(plot.y_label, plot.logarithmic_y, valuesOf(plot.curves), yRange),
      lineHeight_(font.height()) {
  frame_ = area.adjusted(0, 0, 0, -2 * lineHeight_ - 4);
  yTicks_ = y_.ticks(std::clamp(static_cast<int>(frame_.height() / (1.4 * lineHeight_)), 3, 12));
  double widest = font.horizontalAdvance("000");
  for (const Tick& tick : yTicks_) widest = std::max(widest, font.horizontalAdvance(tick.label));
  frame_.setLeft(area.left() + lineHeight_ + widest + 12);
}

QPointF Axes::pixelOf(double x, double y) const {
  return {frame_.left() + frame_.width() * x_.fraction(x), frame_.bottom() - frame_.height() * y_.fraction(y)};
}

double Axes::yAt(double pixelRow) const { return y_.valueAt((frame_.bottom() - pixelRow) / frame_.height()); }

QString Axes::describe(double x, double y, int digits) const {
  return x_.describe(x, digits) + ",  " + y_.describe(y, digits);
}

QList<QPointF> Axes::points(const Curve& curve) const {
  QList<QPointF> pixels;
  for (std::size_t i = 0; i < std::min(plot_.x.size(), curve.y.size()); ++i)
    pixels.append(pixelOf(plot_.x[i], curve.y[i]));
  return pixels;
}

std::optional<Reading> Axes::read(QPointF pixel) const {
  std::optional<Reading> nearest;
  double least = readingReach;
  for (std::size_t curve = 0; curve < plot_.curves.size(); ++curve) {
    const QList<QPointF> pixels = points(plot_.curves[curve]);
    for (qsizetype i = 0; i < pixels.size(); ++i) {
      const double distance = QLineF(pixel, pixels[i]).length();
      if (!(distance < least)) continue;
      least = distance;
      nearest = {curve, pixels[i], describe(plot_.x[i], plot_.curves[curve].y[i], 5)};
    }
  }
  return nearest;
}

void Axes::paint(QPainter& painter, const Sheet& sheet) const {
  const auto gridLine = [&](const QLineF& line, const QRectF& labelArea, int alignment, const QString& label) {
    painter.setPen(sheet.shade(label.isEmpty() ? 0.055 : 0.11));
    painter.drawLine(line);
    painter.setPen(isOnScreen(painter) ? sheet.mutedInk() : sheet.ink);
    painter.drawText(labelArea, alignment, label);
  };
  for (const Tick& tick : yTicks_) {
    const double y = pixelOf(1, tick.value).y();
    gridLine({frame_.left(), y, frame_.right(), y}, {0, y - lineHeight_ / 2, frame_.left() - 6, lineHeight_},
             Qt::AlignRight, tick.label);
  }
  for (const Tick& tick : x_.ticks(std::max(2, static_cast<int>(frame_.width() / (4 * lineHeight_))))) {
    const double x = pixelOf(tick.value, 1).x();
    gridLine({x, frame_.top(), x, frame_.bottom()}, {x - 50, frame_.bottom() + 3, 100, lineHeight_}, Qt::AlignCenter,
             tick.label);
  }
  if (!isOnScreen(painter))
    painter.drawPolyline(QPolygonF{frame_.topLeft(), frame_.bottomLeft(), frame_.bottomRight()});
  painter.drawText(QRectF(frame_.left(), frame_.bottom() + lineHeight_ + 4, frame_.width(), lineHeight_),
                   Qt::AlignCenter, x_.title());
  painter.save();
  painter.rotate(-90);
  const double height = frame_.bottom() + 2 * lineHeight_;
  const QString title =
      QFontMetricsF(painter.font()).elidedText(y_.title(), Qt::ElideMiddle, height - 8);  // keeps its unit
  painter.drawText(QRectF(-height, 6, height, lineHeight_), Qt::AlignCenter, title);
  painter.restore();
}

QList<QLineF> Axes::trace(const Curve& curve) const {
  QList<QLineF> lines;
  std::optional<QPointF> last;
  QLineF extremes;  // from the top to the bottom of the points in the last one's column
  const auto closeColumn = [&] {
    if (last && extremes.dy() > 1) lines.append(extremes);
  };
  for (const QPointF pixel : points(curve)) {
    if (!std::isfinite(pixel.x() + pixel.y())) {
      closeColumn();
      last.reset();
    } else if (last && std::abs(pixel.x() - extremes.x1()) < 1) {
      extremes.setLine(extremes.x1(), std::min(extremes.y1(), pixel.y()), extremes.x1(),
                       std::max(extremes.y2(), pixel.y()));
      last->setY(pixel.y());
    } else {
      closeColumn();
      lines.append({last.value_or(pixel), pixel});
      extremes = {pixel, pixel};
      last = pixel;
    }
  }
  closeColumn();
  return lines;
}

void paintThrough(QPainter& painter, const QList<QPointF>& points) {
  QPolygonF run;
  for (const QPointF point : points) {
    if (!std::isfinite(point.x() + point.y())) {
      painter.drawPolyline(std::exchange(run, {}));
    } else if (run.empty() || (point - run.back()).manhattanLength() > (isOnScreen(painter) ? 1 : 0)) {
      run << point;
    }
  }
  painter.drawPolyline(run);
}

void paintReading(QPainter& painter, const QWidget& plot, QPointF pixel, const QString& text, const QColor& colour) {
  QRectF plate({}, QFontMetricsF(plot.font()).size(Qt::TextSingleLine, text) + QSizeF(14, 6));
  plate.moveBottomLeft(pixel + QPointF(8, -8));
  if (plate.right() > plot.width()) plate.moveRight(pixel.x() - 8);
  if (plate.top() < 0) plate.moveTop(pixel.y() + 8);
  painter.setPen(QPen(colour, 1.2));
  painter.setBrush(plot.palette().base());
  painter.drawEllipse(pixel, 3.5, 3.5);
  painter.drawRoundedRect(plate, 4, 4);
  painter.setPen(plot.palette().color(QPalette::Text));
  painter.drawText(plate, Qt::AlignCenter, text);
}

}  // namespace fieldscope::ui

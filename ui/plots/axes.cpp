#include "ui/plots/axes.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <span>

#include "ui/common/strings.h"

namespace fieldscope::ui {
namespace {

constexpr Interval nothing{std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};

Interval including(Interval interval, std::span<const double> values) {
  for (const double value : values) {
    if (std::isfinite(value)) interval = {std::min(interval.min, value), std::max(interval.max, value)};
  }
  return interval;
}

}  // namespace

Axes::Axes(const Plot& plot, const QRectF& area, const QFontMetricsF& font)
    : plot_(plot), x_(roundedOutwards(including(nothing, plot.x))), y_(nothing), lineHeight_(font.height()) {
  for (const Curve& curve : plot.curves) y_ = including(y_, curve.y);
  y_ = roundedOutwards(y_);
  frame_ = area.adjusted(0, 0, 0, -2 * lineHeight_ - 4);
  yTicks_ = ticksWithin(y_, std::max(3, static_cast<int>(frame_.height() / (1.4 * lineHeight_))));
  double widest = font.horizontalAdvance("000");
  for (const Tick& tick : yTicks_) widest = std::max(widest, font.horizontalAdvance(tick.label));
  frame_.setLeft(area.left() + lineHeight_ + widest + 12);
}

QPointF Axes::pixelOf(double x, double y) const {
  return {frame_.left() + frame_.width() * x_.fraction(x), frame_.bottom() - frame_.height() * y_.fraction(y)};
}

void Axes::paint(QPainter& painter) const {
  const auto gridLine = [&](const QLineF& line, const QRectF& labelArea, int alignment, const QString& label) {
    painter.setPen(QColor(0xe4, 0xe8, 0xed));
    painter.drawLine(line);
    painter.setPen(QColor(0x5b, 0x66, 0x75));
    painter.drawText(labelArea, alignment, label);
  };
  for (const Tick& tick : yTicks_) {
    const double y = pixelOf(x_.min, tick.value).y();
    gridLine({frame_.left(), y, frame_.right(), y}, {0, y - lineHeight_ / 2, frame_.left() - 6, lineHeight_},
             Qt::AlignRight, tick.label);
  }
  for (const Tick& tick : ticksWithin(x_, std::max(2, static_cast<int>(frame_.width() / (4 * lineHeight_))))) {
    const double x = pixelOf(tick.value, y_.min).x();
    gridLine({x, frame_.top(), x, frame_.bottom()}, {x - 50, frame_.bottom() + 3, 100, lineHeight_}, Qt::AlignCenter,
             tick.label);
  }
  painter.drawText(QRectF(frame_.left(), frame_.bottom() + lineHeight_ + 4, frame_.width(), lineHeight_),
                   Qt::AlignCenter, toQt(plot_.x_label));
  painter.save();
  painter.rotate(-90);
  const double height = frame_.bottom() + 2 * lineHeight_;
  painter.drawText(QRectF(-height, 6, height, lineHeight_), Qt::AlignCenter, toQt(plot_.y_label));
  painter.restore();
}

QList<QLineF> Axes::trace(const Curve& curve) const {
  QList<QLineF> lines;
  std::optional<QPointF> last;
  QLineF extremes;  // from the top to the bottom of the points in the last one's column
  const auto closeColumn = [&] {
    if (last && extremes.dy() > 1) lines.append(extremes);
  };
  for (std::size_t i = 0; i < std::min(plot_.x.size(), curve.y.size()); ++i) {
    const QPointF pixel = pixelOf(plot_.x[i], curve.y[i]);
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

}  // namespace fieldscope::ui

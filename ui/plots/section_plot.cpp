#include "ui/plots/section_plot.h"

#include <QMouseEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "ui/common/strings.h"
#include "ui/plots/axes.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/legend.h"

namespace fieldscope::ui {
namespace {

constexpr QColor groundColour(0xcf, 0xc6, 0xb4);
constexpr QColor bedInk(0x5c, 0x50, 0x3c);
constexpr double gap = 6;
constexpr double barWidth = 10;

enum Outline : std::uint8_t { bed, surface, stratum, extent };

/// Points that are not finite are gaps, and those within a pixel of the last one are passed over.
void paintThrough(QPainter& painter, const QList<QPointF>& points) {
  QPolygonF run;
  for (const QPointF point : points) {
    if (!std::isfinite(point.y())) {
      painter.drawPolyline(std::exchange(run, {}));
    } else if (run.empty() || (point - run.back()).manhattanLength() > 1) {
      run << point;
    }
  }
  painter.drawPolyline(run);
}

}  // namespace

SectionPlot::SectionPlot() {
  setObjectName("section plot");
  setMouseTracking(true);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setMinimumHeight(110);
}

void SectionPlot::setPicture(const Picture& picture) {
  section_ = picture.section;
  update();
  if (!section_) return;
  if (scene_.lock() != picture.scene || request_.line != picture.sectionRequest.line) heights_ = {INFINITY, -INFINITY};
  scene_ = picture.scene;
  request_ = picture.sectionRequest;
  layer_ = *picture.layer(picture.scene->layer_of(request_.field).name);
  layer_.image.reset();
  caption_ = toQt(picture.caption);
  traceOutlines(picture.scene->length_unit);
}

void SectionPlot::traceOutlines(const std::string& unit) {
  const VerticalSection& section = *section_;
  distanceUnit_ = unit == "m" && section.length() >= 3000 ? 1000 : 1;
  outlines_ = {.x_label = titled("Distance", distanceUnit_ == 1 ? unit : "km").toStdString(),
               .y_label = titled("Elevation", unit).toStdString(),
               .curves = std::vector<Curve>(extent + 1)};
  const bool submerged = layer_.field.layered && layer_.stratum + 1 < layer_.strata;
  const auto shown = section.shares.begin() + (submerged ? layer_.stratum : 0);
  const double shareBelow = submerged ? std::accumulate(section.shares.begin(), shown, *shown / 2) : NAN;
  for (std::size_t i = 0; i < section.places.size(); ++i) {
    const double bottom = section.bottom[i];
    const double top = section.top[i] <= bottom ? NAN : section.top[i];
    outlines_.x.push_back(section.distance_of(i) / distanceUnit_);
    outlines_.curves[bed].y.push_back(bottom);
    outlines_.curves[surface].y.push_back(top);
    outlines_.curves[stratum].y.push_back(bottom + shareBelow * (top - bottom));
    heights_ = {std::fmin(heights_.min, std::fmin(bottom, top)), std::fmax(heights_.max, std::fmax(bottom, top))};
  }
  const double margin = 0.03 * heights_.span();
  outlines_.curves[extent].y = {heights_.min - margin, heights_.max + margin};
}

Axes SectionPlot::axes() const {
  const QFontMetricsF metrics(font());
  const double right = width() - 3 * gap - barWidth - metrics.horizontalAdvance("−0.0000");
  return {outlines_, QRectF(QPointF(4, metrics.height() + 2 * gap), QPointF(right, height() - 4)), metrics,
          Interval{0, section_->length() / distanceUnit_}};
}

QPointF SectionPlot::pixelOf(double distance, double height) const {
  return axes().pixelOf(distance / distanceUnit_, height);
}

std::size_t SectionPlot::columnAt(double share) const {
  const std::size_t count = section_->places.size();
  return std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
}

QString SectionPlot::readingAt(QPointF pixel) const {
  if (!section_) return {};
  const Axes drawn = axes();
  const QRectF frame = drawn.frame();
  if (!frame.contains(pixel)) return {};
  const std::size_t column = columnAt((pixel.x() - frame.left()) / frame.width());
  const double height = drawn.yAt(pixel.y());
  const float value = section_->value_at(column, height, false);
  const QString place = drawn.describe(outlines_.x[column], height, 3);
  return std::isnan(value) ? place : place + ":  " + withUnit(numberText(value, 4), layer_.field.unit);
}

void SectionPlot::paintBody(QPainter& painter, const Axes& axes) const {
  const QRectF frame = axes.frame();
  QImage body((frame.size() * painter.device()->devicePixelRatio()).toSize(), QImage::Format_ARGB32_Premultiplied);
  const QImage strip = layer_.colourMap->strip().convertToFormat(body.format());
  const auto* colours = reinterpret_cast<const QRgb*>(strip.constBits());
  const Interval range = layer_.range();
  const bool smooth = request_.smooth && is_linear(layer_.field.palette);
  for (int y = 0; y < body.height(); ++y) {
    const double height = axes.yAt(frame.top() + frame.height() * (y + 0.5) / body.height());
    auto* line = reinterpret_cast<QRgb*>(body.scanLine(y));
    for (int x = 0; x < body.width(); ++x) {
      const std::size_t column = columnAt((x + 0.5) / body.width());
      const double fraction = range.fraction(section_->value_at(column, height, smooth));
      if (std::isfinite(fraction)) {
        const double place =
            layer_.colourMap->cyclic ? fraction - std::floor(fraction) : std::clamp(fraction, 0.0, 1.0);
        line[x] = colours[qRound(place * (strip.width() - 1))];
      } else {
        line[x] = height < section_->bottom[column] ? groundColour.rgb() : 0;
      }
    }
  }
  painter.drawImage(frame, body);
}

void SectionPlot::paintOutlines(QPainter& painter, const Axes& axes) const {
  painter.setPen(QPen(palette().color(QPalette::PlaceholderText), 0, Qt::DotLine));
  for (std::size_t i = 1; i + 1 < section_->corner_distances.size(); ++i) {
    const double x = axes.pixelOf(section_->corner_distances[i] / distanceUnit_, 0).x();
    painter.drawLine(QLineF(x, axes.frame().top(), x, axes.frame().bottom()));
  }
  painter.setRenderHint(QPainter::Antialiasing);
  const auto stroke = [&](Outline outline, const QPen& pen) {
    painter.setPen(pen);
    paintThrough(painter, axes.points(outlines_.curves[outline]));
  };
  stroke(stratum, QPen(viewShade, 1));
  QPen dashes(viewInk, 1);
  dashes.setDashPattern({7, 7});
  stroke(stratum, dashes);
  stroke(bed, QPen(bedInk, 1));
  stroke(surface, QPen(palette().color(QPalette::Text), 1));
}

void SectionPlot::paintHeading(QPainter& painter, const QRectF& frame) const {
  const QRectF heading(frame.left(), gap, frame.width(), frame.top() - 2 * gap);
  QStringList parts{layer_.hasValues() && !layer_.backdrop ? titled(layer_.field.label, unitOf(layer_).name) : "",
                    caption_};
  parts.removeAll("");
  if (heights_.span() < 0) parts = {"The line misses the mesh"};
  painter.setPen(palette().color(QPalette::Text));
  const double room = heading.width() - 2 * heading.height();
  painter.drawText(heading, Qt::AlignCenter,
                   QFontMetricsF(font()).elidedText(parts.join("   ·   "), Qt::ElideRight, room));
  QFont bold = font();
  bold.setBold(true);
  painter.setFont(bold);
  painter.drawText(heading, Qt::AlignLeft, sectionEnds[0]);
  painter.drawText(heading, Qt::AlignRight, sectionEnds[1]);
  painter.setFont(font());
}

void SectionPlot::paintColourBar(QPainter& painter, const QRectF& frame) const {
  const QRectF bar(frame.right() + 2 * gap, frame.top(), barWidth, frame.height());
  const double line = QFontMetricsF(font()).height();
  painter.drawImage(bar, layer_.colourMap->strip().transformed(QTransform().rotate(-90)));
  painter.setPen(palette().color(QPalette::PlaceholderText));
  for (const Tick& tick : ticksOf(layer_, std::clamp(static_cast<int>(bar.height() / (1.2 * line)), 2, 8))) {
    const double y = bar.bottom() - bar.height() * layer_.range().fraction(tick.value);
    painter.drawLine(QLineF(bar.right(), y, bar.right() + 3, y));
    painter.drawText(QRectF(bar.right() + gap, y - line / 2, 100, line), tick.label);
  }
}

void SectionPlot::paintFigure(QPainter& painter) const {
  painter.fillRect(rect(), palette().base());
  painter.setFont(font());
  if (!section_) {
    painter.setPen(palette().color(QPalette::PlaceholderText));
    painter.drawText(rect(), Qt::AlignCenter, "No layer on show can be cut.");
    return;
  }
  const Axes drawn = axes();
  if (drawn.frame().isEmpty()) return;
  drawn.paint(painter, palette());
  paintHeading(painter, drawn.frame());
  if (layer_.hasValues() && !layer_.backdrop) paintColourBar(painter, drawn.frame());
  paintBody(painter, drawn);
  paintOutlines(painter, drawn);
}

QImage SectionPlot::grabFigure() const {
  QImage figure(size() * 2 * devicePixelRatio(), QImage::Format_RGB32);
  figure.setDevicePixelRatio(2 * devicePixelRatio());
  QPainter painter(&figure);
  paintFigure(painter);
  painter.end();
  return figure;
}

void SectionPlot::paintEvent(QPaintEvent* /*event*/) {
  QPainter painter(this);
  paintFigure(painter);
  if (const QString text = pointer_ ? readingAt(*pointer_) : QString(); pointer_ && !text.isEmpty())
    paintReading(painter, *this, *pointer_, text, palette().color(QPalette::Text));
}

void SectionPlot::mouseMoveEvent(QMouseEvent* event) {
  pointer_ = event->position();
  update();
}

void SectionPlot::leaveEvent(QEvent* /*event*/) {
  pointer_.reset();
  update();
}

}  // namespace fieldscope::ui

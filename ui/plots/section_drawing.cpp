#include "ui/plots/section_drawing.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <numeric>

#include "ui/common/painting.h"
#include "ui/common/strings.h"
#include "ui/plots/plot_drawing.h"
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

}  // namespace

void SectionDrawing::setPicture(const Picture& picture) {
  section_ = picture.section;
  if (!section_) return;
  if (scene_.lock() != picture.scene || request_.line != picture.sectionRequest.line) heights_ = {INFINITY, -INFINITY};
  scene_ = picture.scene;
  request_ = picture.sectionRequest;
  layer_ = *picture.layer(picture.scene->layer_of(request_.field).name);
  layer_.image.reset();
  caption_ = toQt(picture.caption);
  lengthUnit_ = picture.scene->length_unit;
  traceOutlines(lengthUnit_);
}

void SectionDrawing::traceOutlines(const std::string& unit) {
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
  const double headroom = 0.03 * heights_.span();
  outlines_.curves[extent].y = {heights_.min - headroom, heights_.max + headroom};
}

Axes SectionDrawing::axesOn(const Sheet& sheet) const {
  const QFontMetricsF metrics(sheet.font);
  const double right = sheet.size.width() - 3 * gap - barWidth - metrics.horizontalAdvance("−0.0000");
  return {outlines_, QRectF(QPointF(4, metrics.height() + 2 * gap), QPointF(right, sheet.size.height() - 4)), metrics,
          Interval{0, section_->length() / distanceUnit_}};
}

QPointF SectionDrawing::pixelOf(const Sheet& sheet, double distance, double height) const {
  return axesOn(sheet).pixelOf(distance / distanceUnit_, height);
}

std::size_t SectionDrawing::columnAt(double share) const {
  const std::size_t count = section_->places.size();
  return std::min(static_cast<std::size_t>(share * static_cast<double>(count)), count - 1);
}

QString SectionDrawing::readingAt(const Sheet& sheet, QPointF pixel) const {
  if (!section_) return {};
  const Axes drawn = axesOn(sheet);
  const QRectF frame = drawn.frame();
  if (!frame.contains(pixel)) return {};
  const std::size_t column = columnAt((pixel.x() - frame.left()) / frame.width());
  const double height = drawn.yAt(pixel.y());
  const float value = section_->value_at(column, height, false);
  const QString place = drawn.describe(outlines_.x[column], height, 3);
  return std::isnan(value) ? place : place + ":  " + withUnit(numberText(value, 4), layer_.field.unit);
}

void SectionDrawing::paintBody(QPainter& painter, const Sheet& sheet, const Axes& axes) const {
  const QRectF frame = axes.frame();
  QImage body((frame.size() * sheet.pixelRatio).toSize(), QImage::Format_ARGB32_Premultiplied);
  const ValueColours colours(layer_);
  const bool smooth = request_.smooth && is_linear(layer_.field.palette);
  for (int y = 0; y < body.height(); ++y) {
    const double height = axes.yAt(frame.top() + frame.height() * (y + 0.5) / body.height());
    auto* line = reinterpret_cast<QRgb*>(body.scanLine(y));
    for (int x = 0; x < body.width(); ++x) {
      const std::size_t column = columnAt((x + 0.5) / body.width());
      if (const float value = section_->value_at(column, height, smooth); std::isfinite(value)) {
        line[x] = colours(value);
      } else {
        line[x] = height < section_->bottom[column] ? groundColour.rgb() : 0;
      }
    }
  }
  painter.drawImage(frame, body);
}

void SectionDrawing::paintOutlines(QPainter& painter, const Sheet& sheet, const Axes& axes) const {
  painter.setPen(QPen(sheet.mutedInk(), hairline(painter), Qt::DotLine));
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
  stroke(surface, QPen(sheet.ink, 1));
}

void SectionDrawing::paintHeading(QPainter& painter, const Sheet& sheet, const QRectF& frame) const {
  const QRectF heading(frame.left(), gap, frame.width(), frame.top() - 2 * gap);
  QStringList parts{layer_.hasValues() && !layer_.backdrop ? titled(layer_.field.label, unitOf(layer_).name) : "",
                    caption_};
  parts.removeAll("");
  if (heights_.span() < 0) parts = {"The line misses the mesh"};
  painter.setPen(sheet.ink);
  const double room = heading.width() - 2 * heading.height();
  painter.drawText(heading, Qt::AlignCenter,
                   QFontMetricsF(sheet.font).elidedText(parts.join("   ·   "), Qt::ElideRight, room));
  QFont bold = sheet.font;
  bold.setBold(true);
  painter.setFont(bold);
  painter.drawText(heading, Qt::AlignLeft, sectionEnds[0]);
  painter.drawText(heading, Qt::AlignRight, sectionEnds[1]);
  painter.setFont(sheet.font);
}

void SectionDrawing::paintColourBar(QPainter& painter, const Sheet& sheet, const QRectF& frame) const {
  const QRectF bar(frame.right() + 2 * gap, frame.top(), barWidth, frame.height());
  const double line = QFontMetricsF(sheet.font).height();
  painter.drawImage(bar, layer_.colourMap->strip().transformed(QTransform().rotate(-90)));
  painter.setPen(sheet.mutedInk());
  for (const Tick& tick : ticksOf(layer_, std::clamp(static_cast<int>(bar.height() / (1.2 * line)), 2, 8))) {
    const double y = bar.bottom() - bar.height() * layer_.scaledRange().fraction(layer_.scaled(tick.value));
    painter.drawLine(QLineF(bar.right(), y, bar.right() + 3, y));
    painter.drawText(QRectF(bar.right() + gap, y - line / 2, 100, line), tick.label);
  }
}

void SectionDrawing::paint(QPainter& painter, const Sheet& sheet) const {
  painter.fillRect(QRectF({}, sheet.size), sheet.paper);
  if (!section_) {
    paintNotice(painter, sheet, "No layer on show can be cut.");
    return;
  }
  const Axes drawn = axesOn(sheet);
  if (drawn.frame().isEmpty()) return;
  drawn.paint(painter, sheet);
  paintHeading(painter, sheet, drawn.frame());
  if (layer_.hasValues() && !layer_.backdrop) paintColourBar(painter, sheet, drawn.frame());
  paintBody(painter, sheet, drawn);
  paintOutlines(painter, sheet, drawn);
}

std::string SectionDrawing::csv() const {
  if (!section_) return {};
  const VerticalSection& section = *section_;
  const int strata = static_cast<int>(section.shares.size());
  std::vector<Curve> columns{{"x"}, {"y"}, {"Bottom"}, {"Top"}};
  for (Curve& column : columns) column.name = titled(column.name, lengthUnit_).toStdString();
  for (int k = 0; k < strata; ++k) {
    const std::string label = layer_.field.label + (strata > 1 ? " in layer " + std::to_string(k + 1) : "");
    const auto first = section.values.begin() + k * std::ssize(section.places);
    columns.push_back({titled(label, layer_.field.unit).toStdString(), {first, first + std::ssize(section.places)}});
  }
  Curve distance{titled("Distance", lengthUnit_).toStdString()};
  for (std::size_t i = 0; i < section.places.size(); ++i) {
    distance.y.push_back(section.distance_of(i));
    columns[0].y.push_back(section.places[i].x);
    columns[1].y.push_back(section.places[i].y);
    columns[2].y.push_back(section.bottom[i]);
    columns[3].y.push_back(section.top[i]);
  }
  return toCsv({.x_label = distance.name, .x = distance.y, .curves = columns});
}

}  // namespace fieldscope::ui

#include "ui/viewport/annotations.h"

#include <QPainter>
#include <algorithm>
#include <array>

#include "ui/common/strings.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/picture.h"
#include "ui/viewport/view.h"

namespace fieldscope::ui {
namespace {

constexpr QColor ink(0xf2, 0xf5, 0xf8);
constexpr QColor shade(0x12, 0x17, 0x1f, 205);
constexpr std::array lineColours{QColor(0xff, 0xb0, 0x3b), QColor(0xff, 0x6f, 0x91), QColor(0x7d, 0xe8, 0xb5)};
constexpr double margin = 12;

void paintPlate(QPainter& painter, const QRectF& area, double radius) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(shade);
  painter.drawRoundedRect(area, radius, radius);
  painter.setPen(ink);
}

void paintLines(QPainter& painter, const Camera& camera, const LineLayer& lines, const QColor& colour) {
  const QRectF screen({}, camera.screenSize());
  QList<QLineF> visible;
  for (std::size_t i = 0; i + 1 < lines.segments.size(); i += 2) {
    const auto from = camera.project(lines.segments[i]);
    const auto to = camera.project(lines.segments[i + 1]);
    if (from && to && screen.intersects(QRectF(*from, *to).normalized().adjusted(-1, -1, 1, 1))) {
      visible.append({*from, *to});
    }
  }
  painter.setPen(QPen(colour, visible.size() < 3000 ? 1.6 : 0));  // only hairlines are fast
  painter.drawLines(visible);
}

/// Puts a label beside its marker where it covers no other, or leaves it out.
void paintLabel(QPainter& painter, QPointF marker, const QString& text, QSizeF screen, QList<QRectF>& taken) {
  const QSizeF size = QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text) + QSizeF(8, 0);
  const double left = -size.width() - 5;
  const double above = -size.height() - 3;
  for (const QPointF offset : {QPointF(5, above), QPointF(5, 3), QPointF(left, above), QPointF(left, 3)}) {
    const QRectF place(marker + offset, size);
    if (!QRectF({}, screen).contains(place)) continue;
    if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(place); })) continue;
    paintPlate(painter, place, 3);
    painter.drawText(place, Qt::AlignCenter, text);
    taken.append(place);
    return;
  }
}

void paintMarkers(QPainter& painter, const Camera& camera, const MarkerLayer& markers) {
  constexpr double radius = 3.5;
  QList<QRectF> taken;
  std::vector<std::pair<QPointF, QString>> labels;
  painter.setPen(QPen(shade, 1.5));
  painter.setBrush(ink);
  for (std::size_t i = 0; i < markers.positions.size(); ++i) {
    const auto pixel = camera.project(markers.positions[i]);
    if (!pixel || !QRectF({}, camera.screenSize()).contains(*pixel)) continue;
    painter.drawEllipse(*pixel, radius, radius);
    taken.append({*pixel - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)});
    if (i < markers.labels.size()) labels.emplace_back(*pixel, toQt(markers.labels[i]));
  }
  for (const auto& [pixel, text] : labels) paintLabel(painter, pixel, text, camera.screenSize(), taken);
}

void paintCaption(QPainter& painter, const QString& caption) {
  const QRectF plate({margin, margin}, QFontMetricsF(painter.font()).size(0, caption) + QSizeF(20, 10));
  paintPlate(painter, plate, 6);
  painter.drawText(plate, Qt::AlignCenter, caption);
}

void paintLegend(QPainter& painter, const PictureLayer& layer, QSizeF screen) {
  const double line = QFontMetricsF(painter.font()).height();
  const QSizeF size(std::min(18 * line, screen.width() - 2 * margin), 2 * line + 30);
  const QRectF plate({margin, screen.height() - size.height() - margin}, size);
  const QRectF bar(plate.left() + 20, plate.top() + line + 10, plate.width() - 40, 10);
  paintPlate(painter, plate, 6);

  const Field& field = layer.field;
  const QString title = toQt(field.unit.empty() ? field.label : field.label + " (" + field.unit + ")");
  painter.drawText(QRectF(bar.left(), plate.top() + 6, bar.width(), line), Qt::AlignLeft, title);
  painter.drawImage(bar, layer.colourMap->strip());

  const Interval range = layer.range();
  std::vector<Tick> ticks = ticksWithin(range, 6);
  if (std::ranges::any_of(ticks, [](const Tick& tick) { return tick.label.size() > 5; })) ticks = ticksWithin(range, 4);
  for (const Tick& tick : ticks) {
    const double x = bar.left() + bar.width() * range.fraction(tick.value);
    painter.drawLine(QLineF(x, bar.bottom(), x, bar.bottom() + 3));
    painter.drawText(QRectF(x - 50, bar.bottom() + 4, 100, line), Qt::AlignCenter, tick.label);
  }
}

}  // namespace

void paintSetUp(QPainter& painter, const View& view) {
  if (!view.scene()) return;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  QFont small = painter.font();
  small.setPointSizeF(0.85 * small.pointSizeF());
  painter.setFont(small);

  std::size_t lineLayers = 0;
  for (const Layer& layer : view.scene()->layers) {
    const bool visible = view.style(layer.name).visible;
    if (const auto* lines = std::get_if<LineLayer>(&layer.content)) {
      const QColor colour = lineColours[lineLayers++ % lineColours.size()];
      if (visible) paintLines(painter, view.camera(), *lines, colour);
    } else if (const auto* markers = std::get_if<MarkerLayer>(&layer.content); markers && visible) {
      paintMarkers(painter, view.camera(), *markers);
    }
  }
  painter.restore();
}

void paintCaptionAndLegend(QPainter& painter, const Picture& picture, QSizeF screen) {
  painter.setRenderHint(QPainter::Antialiasing);
  if (!picture.caption.empty()) paintCaption(painter, toQt(picture.caption));
  if (const PictureLayer* subject = picture.subject()) paintLegend(painter, *subject, screen);
}

}  // namespace fieldscope::ui

#include "ui/viewport/feature_drawing.h"

#include <QPainter>
#include <algorithm>

#include "engine/io/projection.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/camera.h"

namespace fieldscope::ui {
namespace {

constexpr QColor selectionColour(0xff, 0xd8, 0x4d);
constexpr qsizetype mostIdleHandles = 60;  // more would hide their own outline

QPolygonF projected(const Camera& camera, const std::vector<Point>& places) {
  QPolygonF pixels;
  for (const Point place : places) pixels << camera.project({place.x, place.y}).value_or(QPointF());
  return pixels;
}

/// All in one call, as setting up a projection is slow.
void transformCorners(const Scene& scene, std::span<Feature> features) {
  std::vector<Point> all;
  for (const Feature& feature : features) all.append_range(feature.corners);
  transform_points(scene.case_crs, scene.crs, all);
  for (auto next = all.begin(); Feature& feature : features) {
    for (Point& corner : feature.corners) corner = *next++;
  }
}

void transformOrDrop(const Scene& scene, std::span<Feature> features) try {
  transformCorners(scene, features);
} catch (const InputError&) {
  if (features.size() > 1) {
    transformOrDrop(scene, features.first(features.size() / 2));
    transformOrDrop(scene, features.subspan(features.size() / 2));
  } else {
    features.front().corners.clear();
  }
}

}  // namespace

std::vector<Feature> inScene(const Scene& scene, std::vector<Feature> features) {
  if (scene.is_projected() && !features.empty()) transformOrDrop(scene, features);
  return features;
}

ScreenFeature onScreen(const Camera& camera, const Feature& feature) {
  if (feature.corners.empty()) return {};
  const QPolygonF corners = projected(camera, feature.corners);
  ScreenFeature shown{corners, corners};
  if (feature.radius > 0) {
    shown.outline = projected(camera, Shape{feature.corners, feature.radius}.outline());
    shown.handles << projected(camera, {feature.corners.front() + Point{feature.radius, 0}});
  }
  if (feature.closed()) shown.outline << QPointF(shown.outline.front());
  return shown;
}

double radiusTo(const Camera& camera, Point centre, QPointF pixel) {
  return QString::number(length(camera.groundUnder(pixel, 0) - centre), 'f', camera.decimals()).toDouble();
}

void paintFeature(QPainter& painter, const Camera& camera, const Feature& feature, Emphasis emphasis) {
  const auto [outline, handles] = onScreen(camera, feature);
  const bool idle = emphasis == Emphasis::none;
  const QColor ink = emphasis == Emphasis::selected ? selectionColour : viewInk;
  if (feature.closed() && emphasis == Emphasis::selected) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(255, 255, 255, 36));
    painter.drawPolygon(outline);
  }
  // Light on dark, to be seen on any colour.
  for (const auto& [colour, width] : {std::pair{viewShade, idle ? 3.0 : 4.5}, {ink, idle ? 1.4 : 2.0}}) {
    painter.setPen(QPen(colour, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(outline);
  }
  if (idle && handles.size() > mostIdleHandles) return;
  const QPointF half = QPointF(1, 1) * (idle ? 3.5 : 4.5);
  painter.setPen(QPen(viewShade, 1.5));
  painter.setBrush(ink);
  for (const QPointF handle : handles) painter.drawRect(QRectF(handle - half, handle + half));
}

void paintHint(QPainter& painter, const Camera& camera, const QString& text) {
  const QFontMetrics metrics = painter.fontMetrics();
  const QRectF area = (camera.room() - viewMargins).adjusted(0, camera.banded() ? 0 : metrics.height() + 16, 0, 0);
  paintNote(painter, metrics.elidedText(text, Qt::ElideRight, qRound(area.width()) - 20), area,
            Qt::AlignLeft | Qt::AlignTop);
}

}  // namespace fieldscope::ui

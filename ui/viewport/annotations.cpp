#include "ui/viewport/annotations.h"

#include <QPainter>
#include <QtMath>
#include <algorithm>
#include <array>
#include <cmath>

#include "ui/common/painting.h"
#include "ui/common/strings.h"
#include "ui/viewport/box_axes.h"
#include "ui/viewport/instruments.h"
#include "ui/viewport/legend.h"
#include "ui/viewport/streamline_painting.h"

namespace fieldscope::ui {
namespace {

constexpr std::array lineColours{QColor(0xff, 0xb0, 0x3b), QColor(0xff, 0x6f, 0x91), QColor(0x7d, 0xe8, 0xb5)};
constexpr QColor sectionColour(0xff, 0x8a, 0xe2);
constexpr QColor profileColour(0x8a, 0xe8, 0xff);
constexpr QColor pinColour(0xff, 0xe0, 0x66);

/// Those of `shortest` pixels or more.
QList<QLineF> linesOnScreen(const Camera& camera, const LineLayer& lines, double shortest) {
  const QRectF screen({}, camera.screenSize());
  QList<QLineF> visible;
  for (std::size_t i = 0; i + 1 < lines.segments.size(); i += 2) {
    const auto from = camera.project(lines.segments[i]);
    const auto to = camera.project(lines.segments[i + 1]);
    if (from && to && screen.intersects(QRectF(*from, *to).normalized().adjusted(-1, -1, 1, 1))) {
      if (const QLineF line(*from, *to); line.length() >= shortest) visible.append(line);
    }
  }
  return visible;
}

void paintWeb(QPainter& painter, const Camera& camera, const LineLayer& lines) {
  if (camera.perspective()) return;
  painter.setPen(QPen(QColor(0, 0, 0, 110), 0.5 * hairline(painter)));
  painter.drawLines(linesOnScreen(camera, lines, 4));  // shorter ones would blacken the picture
}

void paintLines(QPainter& painter, const Camera& camera, const LineLayer& lines, const QColor& colour) {
  const QList<QLineF> visible = linesOnScreen(camera, lines, 0);
  const bool few = visible.size() < 3000;  // only hairlines are fast
  if (few) {
    painter.setPen(QPen(viewShade, 4, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(visible);
  }
  painter.setPen(QPen(colour, few ? 1.8 : hairline(painter)));
  painter.drawLines(visible);
}

/// Puts a label beside its marker where it covers no other, or leaves it out.
void paintLabel(QPainter& painter, QPointF marker, const QString& text, const QRectF& room, QList<QRectF>& taken,
                const ViewTheme& theme) {
  const QSizeF size = QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text) + QSizeF(8, 0);
  const double left = -size.width() - 5;
  const double above = -size.height() - 3;
  for (const QPointF offset : {QPointF(5, above), QPointF(5, 3), QPointF(left, above), QPointF(left, 3)}) {
    const QRectF place(marker + offset, size);
    if (!room.contains(place)) continue;
    if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(place); })) continue;
    paintPlate(painter, place, 3, theme);
    painter.drawText(place, Qt::AlignCenter, text);
    taken.append(place);
    return;
  }
}

void paintOffsets(QPainter& painter, const Camera& camera, const MarkerLayer& markers) {
  LineLayer lines;
  for (std::size_t i = 0; i < std::min(markers.positions.size(), markers.offsets.size()); ++i) {
    lines.segments.insert(lines.segments.end(), {markers.positions[i], markers.positions[i] + markers.offsets[i]});
  }
  paintLines(painter, camera, lines, lineColours.front());
}

void drawMarker(QPainter& painter, QPointF centre, double radius) {
  painter.setPen(QPen(viewShade, 0.43 * radius));
  painter.setBrush(viewInk);
  painter.drawEllipse(centre, radius, radius);
}

/// Copying this is many times faster than drawing each circle.
QImage markerStamp(double radius, double pixelRatio) {
  const int side = 2 * qCeil((radius + 1) * pixelRatio) + 1;
  QImage stamp(side, side, QImage::Format_ARGB32_Premultiplied);
  stamp.setDevicePixelRatio(pixelRatio);
  stamp.fill(Qt::transparent);
  QPainter painter(&stamp);
  painter.setRenderHint(QPainter::Antialiasing);
  drawMarker(painter, QRectF({}, stamp.deviceIndependentSize()).center(), radius);
  return stamp;
}

void paintMarkers(QPainter& painter, const Camera& camera, const MarkerLayer& markers, const ViewTheme& theme) {
  paintOffsets(painter, camera, markers);
  const double radius = markers.labels.empty() && markers.positions.size() > 100 ? 2 : 3.5;
  const QImage stamp = markerStamp(radius, painter.device()->devicePixelRatio());
  const QPointF toCentre = QRectF({}, stamp.deviceIndependentSize()).center();
  QList<QRectF> taken;
  std::vector<std::pair<QPointF, QString>> labels;
  for (std::size_t i = 0; i < markers.positions.size(); ++i) {
    const auto pixel = camera.project(markers.positions[i]);
    if (!pixel || !QRectF({}, camera.screenSize()).contains(*pixel)) continue;
    isOnScreen(painter) ? painter.drawImage(*pixel - toCentre, stamp) : drawMarker(painter, *pixel, radius);
    if (i >= markers.labels.size()) continue;
    taken.append({*pixel - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius)});
    labels.emplace_back(*pixel, toQt(markers.labels[i]));
  }
  for (const auto& [pixel, text] : labels) paintLabel(painter, pixel, text, camera.room(), taken, theme);
}

/// Some of a section's places, on its surface. Beyond the mesh they keep the height of its edge.
std::vector<Point3> drapedLine(const VerticalSection& section) {
  constexpr std::size_t pieces = 60;
  const auto onMesh = std::ranges::find_if(section.bottom, [](float height) { return !std::isnan(height); });
  float height = onMesh == section.bottom.end() ? 0 : *onMesh;
  std::vector<Point3> points;
  for (std::size_t piece = 0; piece <= pieces; ++piece) {
    const std::size_t i = (section.places.size() - 1) * piece / pieces;
    if (const float own = std::fmax(section.top[i], section.bottom[i]); !std::isnan(own)) height = own;
    points.push_back({section.places[i].x, section.places[i].y, height});
  }
  return points;
}

/// A rendering lags behind the view's camera, and what is painted over it must keep in step with it.
const Camera& cameraOver(const View& view, const Picture& picture) {
  return picture.rendering ? picture.camera : view.camera();
}

std::vector<Point3> atHeight(const std::vector<Point>& places, double z) {
  std::vector<Point3> points;
  std::ranges::transform(places, std::back_inserter(points), [&](Point p) { return Point3{p.x, p.y, z}; });
  return points;
}

std::vector<Point3> sectionLineOf(const View& view, const Picture& picture) {
  return view.camera().perspective() && picture.section ? drapedLine(*picture.section)
                                                        : atHeight(view.sectionLine(), 0);
}

/// Where pins or a profile's corners are read. Those on a map are shown from above only.
std::vector<Point3> asRead(const std::vector<Point>& places, const View& view, const Picture& picture) {
  if (places.empty() || !cameraOver(view, picture).perspective()) return atHeight(places, 0);
  const PictureLayer* layer = picture.rendering ? picture.measured() : nullptr;
  if (!layer) return {};
  const PointRequest request = pointRequestFor(picture, *layer, {});
  return atHeight(places, layer->drawing ? request.z : std::min(request.kept.max.z, picture.scene->box().max.z));
}

LineLayer through(const std::vector<Point3>& points) {
  LineLayer line;
  for (std::size_t i = 1; i < points.size(); ++i) line.segments.insert(line.segments.end(), {points[i - 1], points[i]});
  return line;
}

void paintBadge(QPainter& painter, std::optional<QPointF> pixel, const QString& name, const QColor& colour) {
  if (!pixel) return;
  const double radius = 0.6 * QFontMetricsF(painter.font()).height();
  const QRectF badge(*pixel - QPointF(radius, radius), *pixel + QPointF(radius, radius));
  painter.setPen(QPen(viewShade, 1.2));
  painter.setBrush(colour);
  painter.drawEllipse(badge);
  painter.setPen(viewBackground);
  painter.drawText(badge, Qt::AlignCenter | Qt::TextDontClip, name);
}

}  // namespace

void paintPlate(QPainter& painter, const QRectF& area, double radius, const ViewTheme& theme) {
  painter.setPen(Qt::NoPen);
  painter.setBrush(theme.plate);
  painter.drawRoundedRect(area, radius, radius);
  painter.setPen(theme.ink);
}

QRectF paintNote(QPainter& painter, const QString& text, const QRectF& area, Qt::Alignment corner,
                 const ViewTheme& theme) {
  const QMarginsF padding(10, 5, 10, 5);
  const int flags = static_cast<int>(corner) | Qt::TextWordWrap;
  const QRectF words = QFontMetricsF(painter.font()).boundingRect(area - padding, flags, text);
  paintPlate(painter, words + padding, 6, theme);
  painter.drawText(area - padding, flags, text);
  return words + padding;
}

void paintSetUp(QPainter& painter, const View& view, const Picture& picture) {
  if (!view.scene()) return;
  const Scene& scene = picture.rendering ? *picture.scene : *view.scene();
  const Camera& camera = cameraOver(view, picture);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  QFont small = painter.font();
  small.setPointSizeF(0.85 * small.pointSizeF());
  painter.setFont(small);

  if (picture.rendering) paintBoxAxes(painter, scene, camera, *picture.theme);
  std::size_t lineLayers = 0;
  for (const Layer& layer : scene.layers) {
    const bool visible = view.shows(layer);
    const auto* lines = std::get_if<LineLayer>(&layer.content);
    if (lines && lines->fine) {
      if (visible) paintWeb(painter, camera, *lines);
    } else if (lines) {
      const QColor colour = lineColours[lineLayers++ % lineColours.size()];
      if (visible) paintLines(painter, camera, *lines, colour);
    } else if (const auto* markers = std::get_if<MarkerLayer>(&layer.content); markers && visible) {
      paintMarkers(painter, camera, *markers, *picture.theme);
    }
  }
  painter.restore();
}

void paintFlowAndLines(QPainter& painter, const View& view, const Picture& picture) {
  const Camera& camera = cameraOver(view, picture);
  paintStreamlines(painter, picture, camera);
  for (const PictureLayer& layer : picture.layers) {
    if (layer.arrows) paintArrows(painter, *layer.arrows, camera);
  }
  painter.setRenderHint(QPainter::Antialiasing);
  paintLines(painter, camera, through(sectionLineOf(view, picture)), sectionColour);
  paintLines(painter, camera, through(asRead(view.profileLine(), view, picture)), profileColour);
}

void paintBadges(QPainter& painter, const View& view, const Picture& picture) {
  const Camera& camera = cameraOver(view, picture);
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  QFont bold = painter.font();
  bold.setBold(true);
  painter.setFont(bold);
  const auto paintEnds = [&](const std::vector<Point3>& line, std::array<const char*, 2> names, const QColor& colour) {
    if (line.empty()) return;
    paintBadge(painter, camera.project(line.front()), names[0], colour);
    paintBadge(painter, camera.project(line.back()), names[1], colour);
  };
  paintEnds(sectionLineOf(view, picture), sectionEnds, sectionColour);
  paintEnds(asRead(view.profileLine(), view, picture), {"C", "D"}, profileColour);
  for (int number = 0; const Point3 pin : asRead(view.pins(), view, picture))
    paintBadge(painter, camera.project(pin), QString::number(++number), pinColour);
  painter.restore();
}

void paintAnnotations(QPainter& painter, const View& view, const Picture& picture) {
  paintFlowAndLines(painter, view, picture);
  paintSetUp(painter, view, picture);
  paintBadges(painter, view, picture);
  paintCaptionAndLegend(painter, picture, view.camera());
}

}  // namespace fieldscope::ui

#include "ui/viewport/streamline_painting.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <ranges>

#include "engine/run/clipping.h"
#include "ui/common/painting.h"
#include "ui/viewport/colour_map.h"
#include "ui/viewport/picture.h"
#include "ui/viewport/volume_picture.h"

namespace fieldscope::ui {
namespace {

constexpr double headSpacing = 130;  // pixels
constexpr double headLength = 5.5;

struct Stroke {
  QLineF line;
  float value;
  double depth;
};

void addHead(std::vector<Stroke>& strokes, const Stroke shaft) {
  for (const double turn : {155.0, -155.0}) {
    const QLineF barb = QLineF::fromPolar(headLength, shaft.line.angle() + turn).translated(shaft.line.p2());
    strokes.push_back({barb, shaft.value, shaft.depth});
  }
}

std::vector<Stroke> strokesOf(const std::vector<Streamline>& lines, const Box3& kept, const Camera& camera) {
  const Point3 forward = camera.pose().forward;
  std::vector<Stroke> strokes;
  for (const Streamline& line : lines) {
    double untilHead = 12;
    std::optional<QPointF> last;
    for (const auto& [point, value] : std::views::zip(line.points, line.carried)) {
      const auto pixel = lies_between(point, kept.min, kept.max) ? camera.project(point) : std::nullopt;
      const auto from = std::exchange(last, pixel);
      if (!from || !pixel) continue;
      strokes.push_back({{*from, *pixel}, value, dot(point, forward)});
      untilHead -= strokes.back().line.length();
      if (untilHead > 0) continue;
      untilHead = headSpacing;
      addHead(strokes, strokes.back());
    }
  }
  return strokes;
}

void paintPlain(QPainter& painter, const std::vector<Stroke>& strokes) {
  const auto lines = strokes | std::views::transform(&Stroke::line) | std::ranges::to<QList<QLineF>>();
  const QColor edge(0x12, 0x17, 0x1f, 150);
  if (isOnScreen(painter)) {  // where only hairlines are fast enough
    painter.translate(0.8, 0.8);
    painter.setPen(QPen(edge, 0));
    painter.drawLines(lines);
    painter.translate(-0.8, -0.8);
  } else {
    painter.setPen(QPen(edge, 1.8, Qt::SolidLine, Qt::FlatCap));
    painter.drawLines(lines);
  }
  painter.setPen(QPen(viewInk, hairline(painter), Qt::SolidLine, Qt::RoundCap));
  painter.drawLines(lines);
}

void paintColoured(QPainter& painter, std::vector<Stroke> strokes, const PictureLayer& layer) {
  std::ranges::sort(strokes, std::greater{}, &Stroke::depth);
  const ValueColours colours(layer);
  for (const Stroke& stroke : strokes) {
    if (std::isnan(stroke.value)) continue;
    painter.setPen(QPen(QColor(colours(stroke.value)), 1.4 * hairline(painter), Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(stroke.line);
  }
}

}  // namespace

void paintStreamlines(QPainter& painter, const Picture& picture, const Camera& camera) {
  for (const PictureLayer& layer : picture.layers) {
    if (!layer.streamlines) continue;
    painter.setRenderHint(QPainter::Antialiasing);
    const std::vector strokes = strokesOf(*layer.streamlines, picture.kept(), camera);
    layer.drawing && !isCamouflaged(layer, picture) ? paintColoured(painter, strokes, layer)
                                                    : paintPlain(painter, strokes);
  }
}

}  // namespace fieldscope::ui

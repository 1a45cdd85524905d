#include "ui/viewport/box_axes.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "ui/common/strings.h"
#include "ui/common/units.h"
#include "ui/viewport/annotations.h"
#include "ui/viewport/camera.h"

namespace fieldscope::ui {
namespace {

constexpr QColor outlineColour(0x8d, 0x9a, 0xab);
constexpr QColor frontColour(0x8d, 0x9a, 0xab, 70);
constexpr double tickLength = 4;
constexpr double tickSpacing = 36;  // pixels, at least

struct Edge {
  Point3 start;
  QLineF line;
  int facesSeen;  ///< of the two that meet in it: 1 on the outline, 2 in front
};

std::vector<Edge> edgesAlong(int axis, const Box3& box, const Camera& camera) {
  const Pose pose = camera.pose();
  std::vector<Edge> edges;
  for (int corner = 0; corner < 4; ++corner) {
    Point3 start = box.min;
    int facesSeen = 0;
    for (int side = 0; side < 2; ++side) {
      const int other = (axis + 1 + side) % 3;
      const bool high = (corner >> side & 1) != 0;
      if (high) start[other] = box.max[other];
      const double towardsEye = camera.perspective() ? pose.eye[other] - start[other] : -pose.forward[other];
      if ((high ? towardsEye : -towardsEye) > 1e-9) ++facesSeen;
    }
    Point3 end = start;
    end[axis] = box.max[axis];
    const auto from = camera.project(start);
    const auto to = camera.project(end);
    if (from && to && facesSeen > 0) edges.push_back({start, {*from, *to}, facesSeen});
  }
  return edges;
}

/// Of those on the outline, the leftmost for y and the lowest for the others.
std::optional<Edge> edgeToLabel(int axis, std::vector<Edge> edges) {
  std::erase_if(edges, [](const Edge& edge) { return edge.facesSeen != 1 || edge.line.length() < 30; });
  if (edges.empty()) return {};
  return std::ranges::max(
      edges, {}, [&](const Edge& edge) { return axis == 1 ? -edge.line.center().x() : edge.line.center().y(); });
}

/// Writes beyond `anchor` in a direction, unless that place is taken. Returns how far the text reaches.
double paintBeyond(QPainter& painter, const QString& text, QPointF anchor, QPointF outward, QList<QRectF>& taken) {
  QRectF place({}, QFontMetricsF(painter.font()).size(Qt::TextSingleLine, text));
  const double reach = std::abs(outward.x()) * place.width() + std::abs(outward.y()) * place.height();
  place.moveCenter(anchor + outward * reach / 2);
  if (std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(place); })) {
    painter.drawText(place, Qt::AlignCenter | Qt::TextDontClip, text);
    taken.append(place.adjusted(-3, 0, 3, 0));
  }
  return reach;
}

void paintScale(QPainter& painter, const Scene& scene, const Camera& camera, int axis, const Edge& edge,
                QList<QRectF>& taken) {
  const Box3 box = scene.stage();
  const QLineF normal = edge.line.normalVector().unitVector();
  QPointF outward(normal.dx(), normal.dy());
  const QPointF centre = camera.project(box.centre()).value_or(QPointF());
  if (QPointF::dotProduct(outward, edge.line.center() - centre) < 0) outward = -outward;

  const auto [min, max] = scene.box();
  const HandyUnit unit =
      handyUnit(scene.length_unit, {std::min({min.x, min.y, min.z}), std::max({max.x, max.y, max.z})}, 1);
  double reach = 0;
  const int steps = static_cast<int>(std::clamp(edge.line.length() / tickSpacing, 3.0, 40.0));
  for (const Tick& tick : unit.ticksWithin({box.min[axis], box.max[axis]}, steps)) {
    Point3 place = edge.start;
    place[axis] = tick.value;
    const QPointF foot = camera.project(place).value_or(QPointF());
    painter.setPen(outlineColour);
    painter.drawLine(foot, foot + outward * tickLength);
    painter.setPen(outlineColour.lighter(125));
    reach = std::max(reach, paintBeyond(painter, tick.label, foot + outward * (tickLength + 2), outward, taken));
  }
  painter.setPen(viewInk);
  paintBeyond(painter, titled(std::string(1, "xyz"[axis]), unit.name),
              edge.line.center() + outward * (tickLength + reach + 5), outward, taken);
}

}  // namespace

void paintBoxAxes(QPainter& painter, const Scene& scene, const Camera& camera) {
  QList<QRectF> taken;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<Edge> edges = edgesAlong(axis, scene.stage(), camera);
    for (const Edge& edge : edges) {
      if (edge.facesSeen == 2 && scene.has_particles()) continue;  // it would pass for an edge of the body
      painter.setPen(edge.facesSeen == 1 ? outlineColour : frontColour);
      painter.drawLine(edge.line);
    }
    if (const auto edge = edgeToLabel(axis, edges)) paintScale(painter, scene, camera, axis, *edge, taken);
  }
}

}  // namespace fieldscope::ui

#include "ui/viewport/box_axes.h"

#include <QPainter>
#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "ui/common/strings.h"
#include "ui/common/units.h"
#include "ui/viewport/camera.h"
#include "ui/viewport/view_theme.h"

namespace fieldscope::ui {
namespace {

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

/// That of a terrain is its floor.
Box3 boxOf(const Scene& scene, const Camera& camera) {
  Box3 box = scene.stage();
  if (!scene.is_rendered()) box.min.z = box.max.z = camera.heights().min;
  return box;
}

HandyUnit lengthUnitOf(const Scene& scene) {
  const auto [min, max] = scene.box();
  if (scene.length_unit == "m" && std::max(max.x - min.x, max.y - min.y) >= 5000) return {"km", 1000};
  return handyUnit(scene.length_unit, {std::min({min.x, min.y, min.z}), std::max({max.x, max.y, max.z})}, 1);
}

void paintScale(QPainter& painter, const Scene& scene, const Camera& camera, int axis, const Edge& edge,
                QList<QRectF>& taken, const ViewTheme& theme) {
  const Box3 box = boxOf(scene, camera);
  const QLineF normal = edge.line.normalVector().unitVector();
  QPointF outward(normal.dx(), normal.dy());
  const QPointF centre = camera.project(box.centre()).value_or(QPointF());
  if (QPointF::dotProduct(outward, edge.line.center() - centre) < 0) outward = -outward;

  const HandyUnit unit = lengthUnitOf(scene);
  double reach = 0;
  const int steps = static_cast<int>(
      std::clamp(edge.line.length() / (scene.is_rendered() ? tickSpacing : 2 * tickSpacing), 3.0, 40.0));
  for (const Tick& tick : unit.ticksWithin({box.min[axis], box.max[axis]}, steps)) {
    Point3 place = edge.start;
    place[axis] = tick.value;
    const QPointF foot = camera.project(place).value_or(QPointF());
    painter.setPen(theme.outline);
    painter.drawLine(foot, foot + outward * tickLength);
    painter.setPen(theme.ink);
    reach = std::max(reach, paintBeyond(painter, tick.label, foot + outward * (tickLength + 2), outward, taken));
  }
  paintBeyond(painter, titled(std::string(1, "xyz"[axis]), unit.name),
              edge.line.center() + outward * (tickLength + reach + 5), outward, taken);
}

/// Along the two edges of a terrain's floor that are nearest.
void paintFloorAxes(QPainter& painter, const Scene& scene, const Camera& camera, const ViewTheme& theme) {
  const Box3 floor = boxOf(scene, camera);
  const Point3 forward = camera.pose().forward;
  QList<QRectF> taken;
  for (int axis = 0; axis < 2; ++axis) {
    const int other = 1 - axis;
    Point3 start = floor.min;
    if (forward[other] * (other == 1 ? scene.y_scale : 1) < 0) start[other] = floor.max[other];
    Point3 end = start;
    end[axis] = floor.max[axis];
    const auto from = camera.project(start);
    const auto to = camera.project(end);
    if (!from || !to) continue;
    painter.setPen(theme.outline);
    painter.drawLine(*from, *to);
    paintScale(painter, scene, camera, axis, {start, {*from, *to}, 1}, taken, theme);
  }
}

/// From the origin to the right, with the writing on the side that `outward` gives.
void paintRuler(QPainter& painter, const HandyUnit& unit, Interval ends, double length, double outward,
                const std::string& name) {
  const double line = QFontMetricsF(painter.font()).height();
  const auto write = [&](double x, double row, const QString& text) {
    QRectF place(0, 0, 200, line);
    place.moveCenter({x, outward * (tickLength + 2 + (row + 0.5) * line)});
    painter.drawText(place, Qt::AlignCenter, text);
  };
  for (const Tick& tick : unit.ticksWithin({std::min(ends.min, ends.max), std::max(ends.min, ends.max)},
                                           std::max(2, static_cast<int>(length / (4.5 * line))))) {
    const double x = length * ends.fraction(tick.value);
    painter.drawLine(QLineF(x, 0, x, outward * tickLength));
    if (x + QFontMetricsF(painter.font()).horizontalAdvance(tick.label) / 2 < length + 8) write(x, 0, tick.label);
  }
  write(length / 2, 1, titled(name, unit.name));
}

}  // namespace

void paintMapAxes(QPainter& painter, const Scene& scene, const Camera& camera, const ViewTheme& theme) {
  if (camera.perspective()) {
    paintFloorAxes(painter, scene, camera, theme);
    return;
  }
  const QRectF room = camera.room();
  painter.save();
  painter.setBrush(Qt::NoBrush);
  painter.setPen(theme.outline);
  painter.drawRect(room);
  painter.setPen(theme.ink);
  const Point from = camera.groundUnder(room.bottomLeft(), 0);
  const Point to = camera.groundUnder(room.topRight(), 0);
  painter.translate(room.bottomLeft());
  paintRuler(painter, lengthUnitOf(scene), {from.x, to.x}, room.width(), 1, "x");
  painter.rotate(-90);
  paintRuler(painter, lengthUnitOf(scene), {from.y, to.y}, room.height(), -1, "y");
  painter.restore();
}

void paintBoxAxes(QPainter& painter, const Scene& scene, const Camera& camera, const ViewTheme& theme) {
  QColor faint = theme.outline;
  faint.setAlpha(70);
  QList<QRectF> taken;
  for (int axis = 0; axis < 3; ++axis) {
    const std::vector<Edge> edges = edgesAlong(axis, scene.stage(), camera);
    for (const Edge& edge : edges) {
      if (edge.facesSeen == 2 && scene.has_particles()) continue;  // it would pass for an edge of the body
      painter.setPen(edge.facesSeen == 1 ? theme.outline : faint);
      painter.drawLine(edge.line);
    }
    if (const auto edge = edgeToLabel(axis, edges)) paintScale(painter, scene, camera, axis, *edge, taken, theme);
  }
}

}  // namespace fieldscope::ui

#include "ui/viewport/current_arrows.h"

#include <QPainter>
#include <QPixmapCache>
#include <QtMath>
#include <algorithm>
#include <cmath>

#include "engine/base/text.h"
#include "ui/common/painting.h"
#include "ui/viewport/camera.h"
#include "ui/viewport/view_theme.h"

namespace fieldscope::ui {
namespace {

// In pixels.
constexpr double spacing = 32;
constexpr double rowSpacing = 20;
constexpr double fullLength = 26;
constexpr double longestArrow = 34;
constexpr double shortestArrow = 4;

constexpr double slowestFullSpeed = 1e-3;  // or round-off in still water would look like a current
constexpr int directions = 144;

double speedOf(const Current& current) { return std::hypot(current.velocity.x, current.velocity.y); }

QPolygonF arrowOutline(double angle, double length) {
  const double tip = length / 2;
  const double head = std::min(0.7 * length, 4.6 + 0.14 * length);
  const double wing = 0.44 * head;
  const double shaft = std::min(0.85, 0.4 * wing);
  const double neck = tip - 0.8 * head;
  return QTransform().rotate(-angle).map(QPolygonF{{tip, 0},
                                                   {tip - head, wing},
                                                   {neck, shaft},
                                                   {-tip, 0.6 * shaft},
                                                   {-tip, -0.6 * shaft},
                                                   {neck, -shaft},
                                                   {tip - head, -wing}});
}

void drawOutline(QPainter& painter, const QPolygonF& outline) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(viewShade, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.setBrush(Qt::NoBrush);
  painter.drawPolygon(outline);
  painter.setPen(Qt::NoPen);
  painter.setBrush(Qt::white);
  painter.drawPolygon(outline);
  painter.restore();
}

QImage drawStamp(double angle, double length, double pixelRatio) {
  const QPolygonF outline = arrowOutline(angle, length);
  const QRectF bounds = outline.boundingRect();
  const auto side = [&](double low, double high) { return 2 * qCeil((std::max(-low, high) + 2) * pixelRatio) + 1; };
  QImage stamp(side(bounds.left(), bounds.right()), side(bounds.top(), bounds.bottom()),
               QImage::Format_ARGB32_Premultiplied);
  stamp.setDevicePixelRatio(pixelRatio);
  stamp.fill(Qt::transparent);
  QPainter painter(&stamp);
  drawOutline(painter, outline.translated(QRectF({}, stamp.deviceIndependentSize()).center()));
  return stamp;
}

}  // namespace

void ArrowScale::follow(const std::vector<Current>& currents) {
  if (!currents.empty()) {
    std::vector<double> speeds(currents.size());
    std::ranges::transform(currents, speeds.begin(), speedOf);
    const auto fast = speeds.end() - 1 - std::ssize(speeds) / 30;  // a few jets must not shrink all the rest
    std::ranges::nth_element(speeds, fast);
    peak_ = std::max(peak_, *fast);
  }
  if (peak_ <= fullSpeed_ * longestArrow / fullLength && peak_ > fullSpeed_ / 2.5) return;
  // In steps of √2, so that a small move of the view seldom changes it.
  fullSpeed_ = std::exp2(std::round(2 * std::log2(std::max(peak_, slowestFullSpeed))) / 2);
}

// By half in about 280 frames, to outlast the slack water of a tide.
void ArrowScale::age() { peak_ *= 0.9975; }

double ArrowScale::lengthOf(double speed) const { return std::min(fullLength * speed / fullSpeed_, longestArrow); }

double ArrowScale::reference() const { return round_down_nicely(fullSpeed_ * longestArrow / fullLength); }

std::vector<Sightline> arrowSightlines(const Camera& camera, const Box& bounds, Interval heights) {
  const QSizeF screen = camera.screenSize();
  const QPointF anchor = camera.project({bounds.centre().x, bounds.centre().y, heights.max}).value_or(QPointF());
  const QPointF first(std::fmod(anchor.x(), spacing) - spacing, std::fmod(anchor.y(), 2 * rowSpacing) - 2 * rowSpacing);
  heights.min -= 1e-6 * (1 + std::abs(heights.min));  // or round-off would let lines end above a level surface
  std::vector<Sightline> lines;
  for (int row = 0; first.y() + row * rowSpacing < screen.height(); ++row) {
    for (int half = row % 2; first.x() + half * spacing / 2 < screen.width(); half += 2) {
      const QPointF pixel = first + QPointF(half * spacing / 2, row * rowSpacing);
      if (pixel.x() >= 0 && pixel.y() >= 0) lines.push_back(camera.sightline(pixel, heights));
    }
  }
  return lines;
}

// Copying a stamp is many times faster than drawing the arrow.
void paintArrow(QPainter& painter, QPointF centre, double angle, double length) {
  if (!isOnScreen(painter)) {
    drawOutline(painter, arrowOutline(angle, length).translated(centre));
    return;
  }
  const double pixelRatio = painter.device()->devicePixelRatio();
  const int direction = (qRound(angle / 360 * directions) + directions) % directions;
  const QString key = QString::asprintf("arrow %d %d %d", qRound(100 * pixelRatio), qRound(length), direction);
  QPixmap stamp;
  if (!QPixmapCache::find(key, &stamp)) {
    // The copy leaves the image's paint engine behind, which is larger than its pixels.
    stamp = QPixmap::fromImage(drawStamp(360.0 * direction / directions, qRound(length), pixelRatio).copy());
    QPixmapCache::insert(key, stamp);
  }
  painter.drawPixmap(centre - QRectF({}, stamp.deviceIndependentSize()).center(), stamp);
}

// Lengths are not foreshortened, so that the key holds for all of a view in perspective.
void paintArrows(QPainter& painter, const CurrentArrows& arrows, const Camera& camera) {
  for (const Current& current : arrows.currents) {
    const double speed = speedOf(current);
    const double length = arrows.scale.lengthOf(speed);
    if (length < shortestArrow) continue;
    const Point3 step = Point3{current.velocity.x, current.velocity.y, 0} * (camera.scale() / speed);
    const auto centre = camera.project(current.place);
    const auto ahead = camera.project(current.place + step);
    if (centre && ahead) paintArrow(painter, *centre, QLineF(*centre, *ahead).angle(), length);
  }
}

}  // namespace fieldscope::ui

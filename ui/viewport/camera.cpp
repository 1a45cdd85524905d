#include "ui/viewport/camera.h"

#include <QRectF>
#include <QtMath>
#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/text.h"

namespace fieldscope::ui {
namespace {

constexpr double filledShare = 0.94;  // of the screen, by a fitted scene
constexpr double horizon = 4;         // in distances to the focus: further ground would take all the samples
constexpr int longestGridSide = 8192;
constexpr QMarginsF axisMargins(46, 8, 8, 46);
constexpr QMarginsF bands(0, 44, 0, 76);

Point3 along(Point3 start, Point3 direction, double distance) { return start + direction * distance; }

std::array<Point, 4> cornersOf(const Box& box) {
  return {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
}

Box overlap(const Box& a, const Box& b) {
  return {{std::max(a.min.x, b.min.x), std::max(a.min.y, b.min.y)},
          {std::min(a.max.x, b.max.x), std::min(a.max.y, b.max.y)}};
}

Box withYTimes(double factor, const Box& box) {
  return bounds_of(std::array{Point{box.min.x, box.min.y * factor}, Point{box.max.x, box.max.y * factor}});
}

/// What is left of the screen beside a box's labels, and above the legends.
QRectF roomForBox(QSizeF screen) {
  const double side = std::min(60.0, 0.2 * screen.width());
  return QRectF({}, screen).adjusted(side, 0.06 * screen.height(), -side, -std::min(85.0, 0.25 * screen.height()));
}

/// The pixels that cover `region`, out of those of side `pitch` that have a corner at `origin`.
PixelGrid gridOver(const Box& region, Point origin, double pitch) {
  const Point low = (region.min - origin) * (1 / pitch);
  const Point high = (region.max - origin) * (1 / pitch);
  const Point first{std::floor(low.x), std::floor(low.y)};
  const int columns = std::max(1, qCeil(high.x - first.x));
  const int rows = std::max(1, qCeil(high.y - first.y));
  const Point corner = origin + first * pitch;
  return {{corner, corner + Point{columns * pitch, rows * pitch}}, columns, rows};
}

}  // namespace

void Camera::setScreenSize(QSizeF size) {
  size_ = size.expandedTo({1, 1});
  keepFitted();
}

void Camera::setScene(const Scene& scene) {
  const Camera before = *this;
  const auto [min, max] = scene.stage();
  bounds_ = withYTimes(scene.y_scale, {{min.x, min.y}, {max.x, max.y}});
  yScale_ = scene.y_scale;
  hasDepth_ = scene.depth.has_value();
  rendered_ = scene.is_rendered();
  if (rendered_) heights_ = {min.z, max.z};
  if (hasDepth_ != before.hasDepth_) {
    perspective_ = hasDepth_;
    azimuth_ = hasDepth_ ? 32 : Camera().azimuth_;
    elevation_ = hasDepth_ ? 20 : Camera().elevation_;
  }
  hasHeights_ = scene.has_heights();
  if (!hasDepth_ && !hasHeights_) perspective_ = false;
  if (*this != before) fit();
}

void Camera::setHeights(Interval heights) {
  if (hasDepth_) return;
  heights_ = heights;
  keepFitted();
}

void Camera::setPerspective(bool perspective) {
  perspective_ = perspective;
  keepFitted();
}

void Camera::setExaggeration(std::optional<double> factor) {
  exaggeration_ = factor;
  keepFitted();
}

void Camera::setFramed(bool framed) {
  framed_ = framed;
  keepFitted();
}

void Camera::setBanded(bool banded) {
  banded_ = banded;
  keepFitted();
}

QRectF Camera::room() const {
  QMarginsF taken = (framed_ && showsFlatMap() ? axisMargins : QMarginsF()) + (banded() ? bands : QMarginsF());
  const double share =
      std::max((taken.left() + taken.right()) / size_.width(), (taken.top() + taken.bottom()) / size_.height());
  if (share > 0.7) taken *= 0.7 / share;
  return QRectF({}, size_) - taken;
}

Viewpoint Camera::viewpoint() const {
  return {hasDepth_, perspective_, fitted_, focus_, scale_ * size_.height(), azimuth_, elevation_, exaggeration_};
}

bool Camera::take(const Viewpoint& viewpoint) {
  const double away = length(Point{viewpoint.focus.x, viewpoint.focus.y} - bounds_.centre());
  const bool near = away <= extent() + 2 * viewpoint.height && viewpoint.height > 1e-6 * extent() &&
                    viewpoint.height < 100 * extent();
  if (viewpoint.inDepth != hasDepth_ || !(viewpoint.fitted || near)) return false;
  perspective_ = viewpoint.perspective && (hasDepth_ || hasHeights_);
  exaggeration_ = viewpoint.exaggeration;
  azimuth_ = elevation_ = 0;
  orbit(viewpoint.azimuth, viewpoint.elevation);
  focus_ = viewpoint.focus;
  scale_ = viewpoint.height / size_.height();
  if (viewpoint.fitted) fit();
  return true;
}

Camera Camera::inFigure(QSizeF size) const {
  Camera other = *this;
  other.banded_ = true;
  other.size_ = size;
  other.scale_ *= room().height() / other.room().height();
  other.focus_ = focus_ + heldUnder(room().center()) - other.heldUnder(other.room().center());
  other.keepFitted();
  return other;
}

void Camera::keepFitted() {
  if (fitted_) fit();
}

void Camera::fit() {
  fitted_ = true;
  focus_ = {bounds_.centre().x, bounds_.centre().y, 0};
  scale_ = 4 * reach() / std::min(size_.width(), size_.height());
  const QRectF open = rendered_ || (perspective_ && (framed_ || banded_)) ? roomForBox(size_) : room();
  // In perspective the picture neither grows in proportion nor stays centred, so the fit is approached from far away.
  for (int step = 0; step < 20; ++step) {
    Box picture;
    for (const Point corner : cornersOf(bounds_)) {
      for (const double height : {heights_.min, heights_.max}) {
        const QPointF pixel = projectScaled({corner.x, corner.y, height}).value_or(QPointF());
        picture.include({pixel.x(), pixel.y()});
      }
    }
    const double filled = std::max(picture.width() / open.width(), picture.height() / open.height());
    if (perspective_ || rendered_ || framed_ || banded_)
      focus_ = focus_ + heldUnder({picture.centre().x, picture.centre().y}) - heldUnder(open.center());
    scale_ *= std::pow(filled / filledShare, 0.7);
  }
}

void Camera::pan(QPointF from, QPointF to) {
  fitted_ = false;
  const Point3 moved = focus_ + heldUnder(from) - heldUnder(to);
  const Point margin = Point{size_.width(), size_.height()} * (0.45 * scale_);  // so that the scene cannot be lost
  const double depth = heights_.span() / 2 + margin.x;
  focus_ = {std::clamp(moved.x, bounds_.min.x - margin.x, bounds_.max.x + margin.x),
            std::clamp(moved.y, bounds_.min.y - margin.y, bounds_.max.y + margin.y),
            std::clamp(moved.z, -depth, depth)};
}

void Camera::zoom(double factor, QPointF pixel) {
  const Point3 held = heldUnder(pixel);
  const double finest = rendered_ ? 1e-5 : 1e-7;  // rays are cast in single precision
  scale_ = std::clamp(scale_ / factor, extent() * finest, extent() / 50);
  focus_ = focus_ + held - heldUnder(pixel);
  pan(pixel, pixel);
}

void Camera::orbit(double degreesAround, double degreesUp) {
  fitted_ = false;
  azimuth_ += degreesAround;
  elevation_ = std::clamp(elevation_ + degreesUp, hasDepth_ ? -90.0 : 8.0, 90.0);
}

double Camera::extent() const { return std::max({bounds_.width(), bounds_.height(), hasDepth_ ? heights_.span() : 0}); }

double Camera::exaggerationFor(double relief) const {
  return 0.25 * std::sqrt(bounds_.width() * bounds_.height()) / std::max(relief, 1e-5 * extent());
}

double Camera::automaticExaggeration() const {
  return std::max(1.0, round_down_nicely(0.7 * exaggerationFor(heights_.span())));
}

double Camera::exaggeration() const { return hasDepth_ ? 1 : exaggeration_.value_or(automaticExaggeration()); }

double Camera::reach() const { return 2 * extent() + heights_.span() * exaggeration(); }

int Camera::decimals() const { return std::max(0, qCeil(-std::log10(scale_ / std::max(1.0, std::abs(yScale_))))); }

Pose Camera::pose() const {
  const double around = qDegreesToRadians(perspective_ ? azimuth_ : 0);
  const double above = qDegreesToRadians(perspective_ ? elevation_ : 90);
  const bool yIsUp = hasDepth_ && perspective_;
  const Point3 vertical = yIsUp ? Point3{0, 1, 0} : Point3{0, 0, 1};
  const Point3 east{1, 0, 0};
  const Point3 right = east * std::cos(around) + cross(vertical, east) * std::sin(around);
  const Point3 forward = cross(vertical, right) * std::cos(above) - vertical * std::sin(above);
  const double distance = scale_ * size_.height() / 2 / std::tan(qDegreesToRadians(viewAngle / 2));
  const Point3 focus{focus_.x, focus_.y, perspective_ ? (middleHeight() + focus_.z) * exaggeration() : 0};
  return {focus - forward * distance, forward, right, cross(right, forward), distance};
}

std::optional<QPointF> Camera::project(Point3 point) const {
  return projectScaled({point.x, point.y * yScale_, point.z});
}

Point Camera::groundUnder(QPointF pixel, double height) const {
  const Point3 scaled = scaledUnder(pixel, height);
  return {scaled.x, scaled.y / yScale_};
}

Sightline Camera::sightline(QPointF pixel, Interval heights) const {
  const auto at = [&](double height) {
    const Point3 scaled = scaledUnder(pixel, height);
    return Point3{scaled.x, scaled.y / yScale_, scaled.z};
  };
  return {at(heights.max), at(heights.min)};
}

PixelGrid Camera::visibleGrid(double density) const {
  const PixelGrid scaled = scaledGrid(density);
  return {withYTimes(1 / yScale_, scaled.region), scaled.columns, scaled.rows};
}

std::optional<QPointF> Camera::projectScaled(Point3 point) const {
  const Pose at = pose();
  const Point3 offset = along({point.x, point.y, perspective_ ? point.z * exaggeration() : 0}, at.eye, -1);
  const double depth = dot(offset, at.forward) / at.distance;
  if (depth < 0.01) return {};
  return QPointF(size_.width(), size_.height()) / 2 +
         QPointF(dot(offset, at.right), -dot(offset, at.up)) / (scale_ * depth);
}

Point3 Camera::scaledUnder(QPointF pixel, double height) const {
  const Point offset = Point{pixel.x() - size_.width() / 2, size_.height() / 2 - pixel.y()} * scale_;
  if (!perspective_) return {focus_.x + offset.x, focus_.y + offset.y, height};
  const Pose at = pose();
  const Point3 ray = along(along(along({}, at.forward, at.distance), at.right, offset.x), at.up, offset.y);
  const double drop = std::max(0.0, at.eye.z - height * exaggeration());
  const Point3 hit = along(at.eye, ray, -ray.z * horizon > drop ? drop / -ray.z : horizon);
  return {hit.x, hit.y, hit.z / exaggeration()};
}

Point3 Camera::heldUnder(QPointF pixel) const {
  if (hasDepth_) {
    const QPointF offset = (pixel - QPointF(size_.width(), size_.height()) / 2) * scale_;
    return focus_ + pose().right * offset.x() - pose().up * offset.y();
  }
  const Point3 ground = scaledUnder(pixel, middleHeight());
  return {ground.x, ground.y, 0};
}

PixelGrid Camera::scaledGrid(double density) const {
  Box seen;
  for (const Point corner : cornersOf({{0, 0}, {size_.width(), size_.height()}})) {
    for (const double height : {heights_.min, heights_.max}) {
      const Point3 under = scaledUnder({corner.x, corner.y}, height);
      seen.include({under.x, under.y});
    }
  }
  Box region = overlap(seen, bounds_);
  if (region.width() <= 0 || region.height() <= 0) region = seen;
  if (!perspective_) return gridOver(region, seen.min, scale_ / density);

  const double evenPitch = std::sqrt(region.width() * region.height() / (size_.width() * size_.height())) / density;
  const double pitch = std::max(evenPitch, std::max(region.width(), region.height()) / longestGridSide);
  return gridOver(region, region.min, pitch);
}

}  // namespace fieldscope::ui

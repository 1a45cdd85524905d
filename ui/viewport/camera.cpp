#include "ui/viewport/camera.h"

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

Point3 along(Point3 start, Point3 direction, double distance) {
  return {start.x + direction.x * distance, start.y + direction.y * distance, start.z + direction.z * distance};
}

double component(Point3 vector, Point3 axis) { return vector.x * axis.x + vector.y * axis.y + vector.z * axis.z; }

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

void Camera::setBounds(const Box& bounds, double yScale) {
  const Box scaled = withYTimes(yScale, bounds);
  if (scaled == bounds_ && yScale == yScale_) return;
  bounds_ = scaled;
  yScale_ = yScale;
  fit();
}

void Camera::setHeights(Interval heights) {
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

void Camera::keepFitted() {
  if (fitted_) fit();
}

void Camera::fit() {
  fitted_ = true;
  focus_ = bounds_.centre();
  scale_ = 4 * reach() / std::min(size_.width(), size_.height());
  // In perspective the picture neither grows in proportion nor stays centred, so the fit is approached from far away.
  for (int step = 0; step < 20; ++step) {
    Box picture;
    for (const Point corner : cornersOf(bounds_)) {
      for (const double height : {heights_.min, heights_.max}) {
        const QPointF pixel = projectScaled({corner.x, corner.y, height}).value_or(QPointF());
        picture.include({pixel.x(), pixel.y()});
      }
    }
    const double filled = std::max(picture.width() / size_.width(), picture.height() / size_.height());
    if (perspective_) focus_ = scaledUnder({picture.centre().x, picture.centre().y}, middleHeight());
    scale_ *= std::pow(filled / filledShare, 0.7);
  }
}

void Camera::pan(QPointF from, QPointF to) {
  fitted_ = false;
  const Point moved = focus_ + scaledUnder(from, middleHeight()) - scaledUnder(to, middleHeight());
  const Point margin = Point{size_.width(), size_.height()} * (0.45 * scale_);  // so that the scene cannot be lost
  focus_ = {std::clamp(moved.x, bounds_.min.x - margin.x, bounds_.max.x + margin.x),
            std::clamp(moved.y, bounds_.min.y - margin.y, bounds_.max.y + margin.y)};
}

void Camera::zoom(double factor, QPointF pixel) {
  const Point held = scaledUnder(pixel, middleHeight());
  scale_ = std::clamp(scale_ / factor, extent() * 1e-7, extent() / 50);
  focus_ = focus_ + held - scaledUnder(pixel, middleHeight());
  pan(pixel, pixel);
}

void Camera::orbit(double degreesAround, double degreesUp) {
  fitted_ = false;
  azimuth_ += degreesAround;
  elevation_ = std::clamp(elevation_ + degreesUp, 8.0, 90.0);
}

double Camera::extent() const { return std::max(bounds_.width(), bounds_.height()); }

double Camera::exaggerationFor(double relief) const {
  return 0.25 * std::sqrt(bounds_.width() * bounds_.height()) / std::max(relief, 1e-5 * extent());
}

double Camera::automaticExaggeration() const {
  return std::max(1.0, round_down_nicely(0.7 * exaggerationFor(heights_.span())));
}

double Camera::exaggeration() const { return exaggeration_.value_or(automaticExaggeration()); }

double Camera::reach() const { return 2 * extent() + heights_.span() * exaggeration(); }

int Camera::decimals() const { return std::max(0, qCeil(-std::log10(scale_ / std::max(1.0, std::abs(yScale_))))); }

Pose Camera::pose() const {
  const double around = qDegreesToRadians(perspective_ ? azimuth_ : 0);
  const double above = qDegreesToRadians(perspective_ ? elevation_ : 90);
  const Point ahead{-std::sin(around), std::cos(around)};
  const Point3 forward{ahead.x * std::cos(above), ahead.y * std::cos(above), -std::sin(above)};
  const double distance = scale_ * size_.height() / 2 / std::tan(qDegreesToRadians(viewAngle / 2));
  return {.eye = along({focus_.x, focus_.y, perspective_ ? middleHeight() * exaggeration() : 0}, forward, -distance),
          .forward = forward,
          .right = {ahead.y, -ahead.x, 0},
          .up = {ahead.x * std::sin(above), ahead.y * std::sin(above), std::cos(above)},
          .distance = distance};
}

std::optional<QPointF> Camera::project(Point3 point) const {
  return projectScaled({point.x, point.y * yScale_, point.z});
}

Point Camera::groundUnder(QPointF pixel, double height) const {
  const Point scaled = scaledUnder(pixel, height);
  return {scaled.x, scaled.y / yScale_};
}

PixelGrid Camera::visibleGrid(double density) const {
  const PixelGrid scaled = scaledGrid(density);
  return {withYTimes(1 / yScale_, scaled.region), scaled.columns, scaled.rows};
}

std::optional<QPointF> Camera::projectScaled(Point3 point) const {
  const Pose at = pose();
  const Point3 offset = along({point.x, point.y, perspective_ ? point.z * exaggeration() : 0}, at.eye, -1);
  const double depth = component(offset, at.forward) / at.distance;
  if (depth < 0.01) return {};
  return QPointF(size_.width(), size_.height()) / 2 +
         QPointF(component(offset, at.right), -component(offset, at.up)) / (scale_ * depth);
}

Point Camera::scaledUnder(QPointF pixel, double height) const {
  const Point offset = Point{pixel.x() - size_.width() / 2, size_.height() / 2 - pixel.y()} * scale_;
  if (!perspective_) return focus_ + offset;
  const Pose at = pose();
  const Point3 ray = along(along(along({}, at.forward, at.distance), at.right, offset.x), at.up, offset.y);
  const double drop = std::max(0.0, at.eye.z - height * exaggeration());
  const Point3 hit = along(at.eye, ray, -ray.z * horizon > drop ? drop / -ray.z : horizon);
  return {hit.x, hit.y};
}

PixelGrid Camera::scaledGrid(double density) const {
  Box seen;
  for (const Point corner : cornersOf({{0, 0}, {size_.width(), size_.height()}})) {
    for (const double height : {heights_.min, heights_.max}) seen.include(scaledUnder({corner.x, corner.y}, height));
  }
  Box region = overlap(seen, bounds_);
  if (region.width() <= 0 || region.height() <= 0) region = seen;
  if (!perspective_) return gridOver(region, seen.min, scale_ / density);

  const double evenPitch = std::sqrt(region.width() * region.height() / (size_.width() * size_.height())) / density;
  const double pitch = std::max(evenPitch, std::max(region.width(), region.height()) / longestGridSide);
  return gridOver(region, region.min, pitch);
}

}  // namespace fieldscope::ui

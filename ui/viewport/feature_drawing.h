#pragma once

#include <QPolygonF>
#include <vector>

#include "engine/run/scene.h"
#include "ui/setup/feature.h"

class QPainter;

namespace fieldscope::ui {

class Camera;

inline constexpr double clickSlack = 5;  ///< pixels that the mouse may slip during a click
inline constexpr auto hintSeparator = "  ·  ";

/// From the coordinates of the case. A feature that lies off the Earth loses its corners.
std::vector<Feature> inScene(const Scene& scene, std::vector<Feature> features);

struct ScreenFeature {
  QPolygonF outline;  ///< ends where it begins, if it is closed
  QPolygonF handles;  ///< the corners, and then a circle's rim
};

/// This and the rest take coordinates of the scene.
ScreenFeature onScreen(const Camera& camera, const Feature& feature);
/// As precise as the view resolves.
double radiusTo(const Camera& camera, Point centre, QPointF pixel);

enum class Emphasis { none, pointedAt, selected };

void paintFeature(QPainter& painter, const Camera& camera, const Feature& feature, Emphasis emphasis);
/// What the mouse and the keys do now, below the view's caption.
void paintHint(QPainter& painter, const Camera& camera, const QString& text);

}  // namespace fieldscope::ui

#pragma once

#include "engine/run/scene.h"

class QPainter;

namespace fieldscope::ui {

class Camera;

/// The edges of a scene's box that nothing in it can hide, with a name and ticks along one edge for each axis.
void paintBoxAxes(QPainter& painter, const Scene& scene, const Camera& camera);

}  // namespace fieldscope::ui

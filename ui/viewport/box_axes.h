#pragma once

#include "engine/run/scene.h"

class QPainter;

namespace fieldscope::ui {

class Camera;
struct ViewTheme;

/// The edges of a scene's box that nothing in it can hide, with a name and ticks along one edge for each axis.
void paintBoxAxes(QPainter& painter, const Scene& scene, const Camera& camera, const ViewTheme& theme);

/// For a scene of meshes or rasters: a frame with ticks from above, and two edges of its floor in perspective.
void paintMapAxes(QPainter& painter, const Scene& scene, const Camera& camera, const ViewTheme& theme);

}  // namespace fieldscope::ui

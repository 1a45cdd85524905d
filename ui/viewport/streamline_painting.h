#pragma once

class QPainter;

namespace fieldscope::ui {

class Camera;
struct Picture;

/// With arrowheads. Those on a map are light with a dark edge, and those in a lattice have their layer's colours.
void paintStreamlines(QPainter& painter, const Picture& picture, const Camera& camera);

}  // namespace fieldscope::ui

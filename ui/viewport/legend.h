#pragma once

class QPainter;

namespace fieldscope::ui {

class Camera;
struct Picture;

/// The caption, what the colours mean, and from above a scale bar.
void paintCaptionAndLegend(QPainter& painter, const Picture& picture, const Camera& camera);

}  // namespace fieldscope::ui

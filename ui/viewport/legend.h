#pragma once

#include <vector>

#include "ui/common/units.h"

class QPainter;

namespace fieldscope::ui {

class Camera;
struct Picture;
struct PictureLayer;

/// The unit and the ticks of a layer's colour bar.
HandyUnit unitOf(const PictureLayer& layer);
std::vector<Tick> ticksOf(const PictureLayer& layer, int most);

/// The caption, what the colours and the arrows mean, and from above a scale bar.
void paintCaptionAndLegend(QPainter& painter, const Picture& picture, const Camera& camera);

}  // namespace fieldscope::ui

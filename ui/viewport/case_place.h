#pragma once

#include <optional>

#include "engine/run/scene.h"

namespace fieldscope::ui {

class Camera;

/// A place in the coordinates of the case, rounded to what the view resolves.
struct CasePlace {
  Point position;
  int decimals = 0;
};

/// Nothing for a place of the scene that lies off the Earth.
std::optional<CasePlace> placeInCase(const Scene& scene, const Camera& camera, Point place);

}  // namespace fieldscope::ui

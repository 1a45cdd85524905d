#include "ui/viewport/case_place.h"

#include <QtMath>

#include "engine/base/errors.h"
#include "engine/io/projection.h"
#include "ui/viewport/camera.h"

namespace fieldscope::ui {

std::optional<CasePlace> placeInCase(const Scene& scene, const Camera& camera, Point place) {
  int decimals = camera.decimals();
  if (scene.is_projected()) {
    std::array pixel{place, place + Point{0, camera.scale()}};
    try {
      transform_points(scene.crs, scene.case_crs, pixel);
    } catch (const InputError&) {
      return {};
    }
    place = pixel[0];
    decimals = std::max(0, qCeil(-std::log10(length(pixel[1] - pixel[0]))));
  }
  const double steps = std::pow(10.0, decimals);
  return CasePlace{{std::round(place.x * steps) / steps, std::round(place.y * steps) / steps}, decimals};
}

}  // namespace fieldscope::ui

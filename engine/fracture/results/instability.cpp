#include "engine/fracture/results/instability.h"

#include <fmt/format.h>

namespace fieldscope::fracture {

std::string wildest_place(Experiment& experiment, const Particles& particles, const Snapshot& snapshot) {
  Buffer<float> on_device(experiment.body.executor(), particles.count());
  experiment.observer.fill(snapshot, {.distance = on_device.data()});
  const std::vector distances = on_device.download();

  Point3 sum;
  double lost = 0;
  for (std::int32_t i = 0; i < particles.count(); ++i) {
    if (std::isfinite(distances[i])) continue;
    sum = sum + particles.position(i);
    ++lost;
  }
  const auto furthest = static_cast<std::int32_t>(std::ranges::max_element(distances) - distances.begin());
  const Point3 place = lost > 0 ? sum * (1 / lost) : particles.position(furthest);
  return particles.dimension == 2 ? fmt::format("({:.4g}, {:.4g}) m", place.x, place.y)
                                  : fmt::format("({:.4g}, {:.4g}, {:.4g}) m", place.x, place.y, place.z);
}

}  // namespace fieldscope::fracture

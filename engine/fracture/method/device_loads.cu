#include <functional>

#include "engine/compute/launch.h"
#include "engine/fracture/method/device_loads.h"

namespace fieldscope::fracture {
namespace {

struct LoadSums {
  Point3 force;
  Point3 displacement;
  double particles = 0;

  FS_HOST_DEVICE LoadSums operator+(const LoadSums& other) const {
    return {force + other.force, displacement + other.displacement, particles + other.particles};
  }
};

struct ShareOfLoad {
  LoadsView loads;
  Vectors<double> u;
  Instant instant;
  int load;

  FS_HOST_DEVICE LoadSums operator()(Index index) const {
    const auto k = static_cast<int>(index);
    bool attached = false;
    for (int a = loads.starts[k]; a < loads.starts[k + 1]; ++a) attached |= loads.attachments[a].load == load;
    if (!attached) return {};
    Action action = loads.action_on(k, instant, load);
    unrolled<3>([&](int axis) {
      if (action.held[axis] || action.driven[axis]) action.force[axis] = loads.reactions[k][axis];
    });
    return {action.force, u[loads.particles[k]], 1};
  }
};

}  // namespace

DeviceLoads::DeviceLoads(const Body& body)
    : body_(body),
      loads_(body.executor(), body.model().loading.loads),
      points_(body.executor(), body.model().loading.points),
      particles_(body.executor(), body.model().loading.particles),
      starts_(body.executor(), body.model().loading.starts),
      attachments_(body.executor(), body.model().loading.attachments),
      reactions_(body.executor(), particles_.size()),
      view_{static_cast<int>(particles_.size()),
            loads_.data(),
            points_.data(),
            particles_.data(),
            starts_.data(),
            attachments_.data(),
            body.view().places,
            reactions_.data()} {}

std::vector<LoadReading> DeviceLoads::read(Vectors<double> displacements, Instant instant) const {
  const double spacing = body_.model().spacing;
  std::vector<LoadReading> readings(loads_.size());
  for (int load = 0; LoadReading& reading : readings) {
    const LoadSums sums = body_.executor().reduce("fracture.read_load", view_.count, LoadSums{},
                                                  ShareOfLoad{view_, displacements, instant, load++}, std::plus{});
    reading = {sums.force * (1 / spacing), sums.displacement * (spacing / sums.particles)};
  }
  return readings;
}

}  // namespace fieldscope::fracture

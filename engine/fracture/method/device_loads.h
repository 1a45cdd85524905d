#pragma once

#include "engine/fracture/method/body.h"

namespace fieldscope::fracture {

/// What loads do to one particle.
struct Action {
  Point3 force;
  Point3 target;  ///< the displacement along held axes, and the velocity along driven ones
  Vector3<bool> held;
  Vector3<bool> driven;
};

struct LoadsView {
  int count;  ///< of loaded particles, which `k` counts
  const Load* loads;
  const SeriesPoint* points;
  const std::int32_t* particles;
  const std::int32_t* starts;
  const Attachment* attachments;
  const Place* places;
  Point3* reactions;  ///< the force that keeps each particle to its held and driven axes

  /// Of all loads, or only of one.
  FS_HOST_DEVICE Action action_on(int k, Instant instant, int only = -1) const {
    Action action;
    for (int index = starts[k]; index < starts[k + 1]; ++index) {
      const Attachment& attachment = attachments[index];
      if (only < 0 || attachment.load == only) add(action, attachment, places[particles[k]], instant);
    }
    return action;
  }

 private:
  /// √(1 - x²/a² - z²/b²)
  FS_HOST_DEVICE static double hertz_share(const Patch& patch, Place place, double travel) {
    const double x = (place.x - patch.from - travel * (patch.to - patch.from)) / patch.half_length;
    const double z = (place.z - patch.z) / patch.half_width;
    return travel < 0 ? 0 : std::sqrt(larger(1 - x * x - z * z, 0.0));
  }

  FS_HOST_DEVICE void add(Action& action, const Attachment& attachment, Place place, Instant instant) const {
    const Load& load = loads[attachment.load];
    if (load.drive == Drive::wheel) {
      action.force = action.force + attachment.weight * hertz_share(load.patch, place, instant.travel);
      return;
    }
    unrolled<3>([&](int axis) {
      if (attachment.weight[axis] == 0) return;
      const Load::Component component = load.components[axis];
      const double value =
          attachment.weight[axis] * (load.steady ? 1 : instant.factor) *
          value_at({points + component.first, static_cast<std::size_t>(component.count)}, instant.time);
      if (load.drive == Drive::force) {
        action.force[axis] += value;
      } else {
        action.target[axis] = value;
        (load.drive == Drive::displacement ? action.held : action.driven)[axis] = true;
      }
    });
  }
};

struct LoadReading {
  Point3 force;         ///< that the load exerts on the body, in N
  Point3 displacement;  ///< the mean of its particles, in m
};

/// A model's loads on its body's device.
class DeviceLoads {
 public:
  explicit DeviceLoads(const Body& body);

  const LoadsView& view() const { return view_; }
  Buffer<Point3>& reactions() { return reactions_; }
  std::vector<LoadReading> read(Vectors<double> displacements, Instant instant) const;

 private:
  const Body& body_;
  Buffer<Load> loads_;
  Buffer<SeriesPoint> points_;
  Buffer<std::int32_t> particles_;
  Buffer<std::int32_t> starts_;
  Buffer<Attachment> attachments_;
  Buffer<Point3> reactions_;
  LoadsView view_;
};

}  // namespace fieldscope::fracture

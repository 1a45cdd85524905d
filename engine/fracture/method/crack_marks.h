#pragma once

#include "engine/fracture/method/body.h"
#include "engine/run/stored.h"

namespace fieldscope::fracture {

/// A point of a crack's front, which may run along an axis.
struct Front {
  Point3 tip;
  int axis = -1;

  /// Less its part along the front.
  FS_HOST_DEVICE Point3 way_to(Point3 point) const {
    const Point3 way = point - tip;
    return {axis == 0 ? 0 : way.x, axis == 1 ? 0 : way.y, axis == 2 ? 0 : way.z};
  }
};

/// The domain of the J integral. Its weight q falls from 1 at half the radius to 0, as a cubic.
struct Ring {
  Front front;
  double radius;

  struct Weight {
    double value = 0;
    Point3 slope;
  };

  FS_HOST_DEVICE Weight weight_at(Point3 point) const {
    const Point3 way = front.way_to(point);
    if (dot(way, way) >= radius * radius) return {};
    const double distance = std::sqrt(dot(way, way));
    const double t = larger(2 * distance / radius - 1, 0.0);
    return {1 - t * t * (3 - 2 * t), way * (-12 * t * (1 - t) / (radius * (distance + 1e-9)))};
  }

  /// ∫ q across the front.
  double area() const { return 0.575 * std::numbers::pi * radius * radius; }
};

/// Sums over the particles' volumes. The slopes cancel where the body fills the ring.
struct RingSums {
  double weight = 0;
  Point3 slope;
  double steepness = 0;

  FS_HOST_DEVICE RingSums operator+(const RingSums& other) const {
    return {weight + other.weight, slope + other.slope, steepness + other.steepness};
  }
};

RingSums sums_in(const Ring& ring, const Body& body);

/// The particles of one crack: those on a crack whose horizons link them with its origin.
class CrackMarks {
 public:
  explicit CrackMarks(const Body& body);

  /// The first particle on any crack.
  std::optional<int> first_damage() const;
  /// Returns whether it has gained particles.
  bool spread(Point3 origin);
  /// Of those that do not lie against `direction` from the origin.
  std::optional<int> farthest(Front origin, Point3 direction) const;
  /// From the middle of the second stretch of this length behind the tip to that of the first. Zero if either is empty.
  Point3 chord(Front front, double stretch) const;

  void save(Archive& checkpoint) const { Saving{checkpoint}("crack", marks_); }
  void restore(const Archive& checkpoint) { Restoring{checkpoint}("crack", marks_); }

 private:
  const Body& body_;
  Buffer<std::uint32_t> marks_;
  Buffer<std::int32_t> queue_;
  Buffer<std::int32_t> queued_;
};

}  // namespace fieldscope::fracture

#pragma once

#include "engine/fracture/setup/particles.h"

namespace fieldscope::fracture {

/// Surfaces that bonds may cross, in spacings.
class Barriers {
 public:
  /// The triangles are in metres. `reach` is the length of the longest bond.
  Barriers(std::span<const Triangle> triangles, const Particles& particles, double reach);

  /// Those that a bond from this point may cross.
  void find_near(Point3 point, std::vector<std::int32_t>& found) const;
  /// The same whichever end comes first.
  bool cross(std::span<const std::int32_t> near, Point3 from, Point3 to) const;
  /// How much of the way lies outside, if the barriers are the skins of bodies. Infinite unless it leads back in.
  double gap(std::span<const std::int32_t> near, Point3 from, Point3 to) const;

 private:
  struct Barrier {
    Triangle corners;
    Point3 normal;
    Box3 surroundings;
    double height_of(Point3 point) const { return dot(point - corners[0], normal); }
    bool is_crossed(Point3 from, Point3 to) const;
  };

  Index3 bin_of(Point3 point) const;

  double reach_;
  double bin_size_;
  Extent3 extent_;
  std::vector<Barrier> barriers_;
  std::vector<std::vector<std::int32_t>> bins_;
};

/// In metres.
std::vector<Triangle> crack_surface(const CrackSettings& crack, const Particles& particles, const std::string& key);

}  // namespace fieldscope::fracture

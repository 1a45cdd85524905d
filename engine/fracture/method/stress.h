#pragma once

#include <numbers>

#include "engine/fracture/method/bond_law.h"
#include "engine/fracture/method/observer.h"

namespace fieldscope::fracture {

/// σ = Σ a (s + P) n nᵀ / V, which the surface correction makes exact for any uniform strain.
struct StressSum {
  Stress stretched{};  ///< Σ a s n nᵀ
  Stress fabric{};     ///< Σ a n nᵀ
  double squares = 0;  ///< Σ a s²

  template <bool state_based>
  FS_HOST_DEVICE void add(double own, Strain<double> strain, double square_of_offset) {
    const Point3 n = strain.along;
    const Stress product{n.x * n.x, n.y * n.y, n.z * n.z, n.x * n.y, n.y * n.z, n.x * n.z};
    const double weight = own * strain.scale * strain.scale * square_of_offset;
    unrolled<6>([&](int k) {
      stretched[k] += weight * strain.stretch * product[k];
      if constexpr (state_based) fabric[k] += weight * product[k];
    });
    squares += own * strain.stretch * strain.stretch;
  }

  FS_HOST_DEVICE double trace() const { return stretched[0] + stretched[1] + stretched[2]; }

  FS_HOST_DEVICE double energy(const BodyView& body, int i) const {
    return (squares + pressure_from(body, i, trace()) * trace()) / 2;
  }

  FS_HOST_DEVICE Stress stress(const BodyView& body, int i, double unit_volume) const {
    const double pressure = pressure_from(body, i, trace());
    const double per_volume = 1 / (body.volume(i) * unit_volume);
    Stress found{};
    unrolled<6>([&](int k) { found[k] = (stretched[k] + pressure * fabric[k]) * per_volume; });
    found[2] += body.kind(i).constraint * (found[0] + found[1]) + body.kind(i).stress_across;
    return found;
  }
};

FS_HOST_DEVICE Point3 traction(const Stress& s, Point3 normal) {
  return {dot({s[0], s[3], s[5]}, normal), dot({s[3], s[1], s[4]}, normal), dot({s[5], s[4], s[2]}, normal)};
}

FS_HOST_DEVICE double von_mises(const Stress& s) {
  const Point3 normal{s[0] - s[1], s[1] - s[2], s[2] - s[0]};
  const Point3 shear{s[3], s[4], s[5]};
  return std::sqrt(dot(normal, normal) / 2 + 3 * dot(shear, shear));
}

/// From the invariants, by Lode's angle.
FS_HOST_DEVICE double largest_principal(const Stress& s) {
  const double mean = (s[0] + s[1] + s[2]) / 3;
  const double radius = von_mises(s) / 3;
  if (radius < 1e-30) return mean;
  const double determinant =
      dot(Point3{s[0] - mean, s[3], s[5]}, cross(Point3{s[3], s[1] - mean, s[4]}, Point3{s[5], s[4], s[2] - mean}));
  const auto cosine = static_cast<float>(determinant / (2 * radius * radius * radius));
  return mean + 2 * radius * std::cos(std::acos(smaller(larger(cosine, -1.0F), 1.0F)) / 3);
}

}  // namespace fieldscope::fracture

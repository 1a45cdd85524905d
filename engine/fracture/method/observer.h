#pragma once

#include <array>
#include <span>

#include "engine/fracture/method/crack_marks.h"
#include "engine/fracture/method/snapshot.h"

namespace fieldscope::fracture {

/// xx, yy, zz, xy, yz, xz
using Stress = std::array<double, 6>;

/// All that is known at one particle, in SI units.
struct LocalState {
  Point3 displacement;
  std::array<Point3, 3> gradient;  ///< the derivatives of the displacement along x, y and z
  Stress stress;
  double energy_density;
  Point3 force_density;  ///< of its bonds

  constexpr Point3 change_along(Point3 way) const {
    return gradient[0] * way.x + gradient[1] * way.y + gradient[2] * way.z;
  }
};

/// Device arrays for each particle's values in SI units. Those that are null are left out.
struct FieldArrays {
  std::array<float*, 3> displacement;
  std::array<float*, 6> stress;
  float* distance;
  float* speed;
  float* damage;
  float* wear;
  float* von_mises;
  float* principal;
};

/// Works out results from a snapshot, and changes nothing.
class Observer {
 public:
  explicit Observer(const Body& body);

  /// In motion it is that of half a step ago, as the kinetic energy is.
  double strain_energy(const Snapshot& snapshot);
  double released_energy() const;
  /// Each counted once, and those of pre-cracks too.
  std::int64_t broken_bonds() const;
  /// The J integral along the whole front, in N.
  double driving_force(const Snapshot& snapshot, const Ring& ring, Point3 heading);
  std::vector<LocalState> states_of(const Snapshot& snapshot, std::span<const std::int32_t> particles);
  void fill(const Snapshot& snapshot, const FieldArrays& fields);

 private:
  template <class Work>
  void with_local_states(const Snapshot& snapshot, const Work& work);

  const Body& body_;
  Buffer<double> scratch_;
  Buffer<double> pressure_;
};

}  // namespace fieldscope::fracture

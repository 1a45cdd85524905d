#pragma once

#include <array>
#include <span>

#include "engine/fracture/method/crack_marks.h"
#include "engine/fracture/method/gradient.h"
#include "engine/fracture/method/snapshot.h"

namespace fieldscope::fracture {

/// All that is known at one particle, in SI units.
struct LocalState {
  Point3 displacement;
  Gradient gradient;
  Stress stress;
  double energy_density;
  Point3 force_density;  ///< of its bonds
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

struct TipLoading {
  double force = 0;          ///< the J integral along the whole front, in N
  double normal_stress = 0;  ///< these two are summed with one weight
  double von_mises = 0;

  FS_HOST_DEVICE TipLoading operator+(const TipLoading& other) const {
    return {force + other.force, normal_stress + other.normal_stress, von_mises + other.von_mises};
  }
  bool is_pressed_shut() const { return normal_stress < -0.5 * von_mises; }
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
  TipLoading loading_in(const Snapshot& snapshot, const Ring& ring, Point3 heading);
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

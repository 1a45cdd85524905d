#pragma once

#include <cmath>

#include "engine/compute/atomics.h"
#include "engine/compute/math.h"

namespace fieldscope::plasma {

/// Rounds to the nearest whole number, as a word that may be added to others whatever its sign.
FS_HOST_DEVICE Word rounded(double value) { return static_cast<Word>(static_cast<std::int64_t>(std::rint(value))); }

/// Particles and their energy, counted since the start.
struct Flow {
  static constexpr double quantum = 0x1p-16;  ///< eV

  Word count = 0;
  Word quanta = 0;

  FS_HOST_DEVICE void add(double energy) {
    atomic_add(count, 1);
    atomic_add(quanta, rounded(energy / quantum));
  }

  Flow operator+(Flow other) const { return {count + other.count, quanta + other.quanta}; }
  Flow operator-(Flow other) const { return {count - other.count, quanta - other.quanta}; }
  double particles() const { return static_cast<double>(count); }
  /// In eV.
  double energy() const { return static_cast<double>(static_cast<std::int64_t>(quanta)) * quantum; }
};

/// Where each flow lies in one array.
struct Ledger {
  /// Collisions are many, so threads take turns among several copies of their accounts.
  static constexpr int copies = 32;

  int species = 0;
  int walls = 0;
  int processes = 0;

  FS_HOST_DEVICE int absorbed(int wall, int kind) const { return wall * species + kind; }
  FS_HOST_DEVICE int emitted(int wall, int kind) const { return absorbed(walls + wall, kind); }
  /// By sources that are no walls.
  FS_HOST_DEVICE int injected(int kind) const { return absorbed(2 * walls, kind); }
  /// The ions that collisions make.
  FS_HOST_DEVICE int formed(int kind) const { return absorbed(2 * walls + 1, kind); }
  /// The potential energy of the charges that come from sources and open edges.
  FS_HOST_DEVICE int carried() const { return formed(species); }
  /// Its energy is what the colliding species loses.
  FS_HOST_DEVICE int collided(int process, int copy) const { return carried() + 1 + copy * (processes + 8) + process; }
  int size() const { return collided(0, copies); }
};

/// The bins of energy distributions. They are equal in speed, and so finest where most particles are.
struct EnergyBins {
  static constexpr int count = 500;

  double top = 0;  ///< eV

  /// `count` for what lies above the top.
  FS_HOST_DEVICE int of(double energy) const {
    return static_cast<int>(smaller(root(energy * reciprocal(top)), 1.0) * count);
  }
  double lower_edge(int bin) const { return top * bin * bin / (count * count); }
  double width(int bin) const { return lower_edge(bin + 1) - lower_edge(bin); }
  double middle(int bin) const { return lower_edge(bin) + width(bin) / 2; }
};

/// Of the angle from a wall's normal, each half a degree wide.
inline constexpr int angle_bins = 180;
/// The counts of one species on one wall, by energy and then by angle.
inline constexpr int impact_bins = (EnergyBins::count + 1) * angle_bins;

}  // namespace fieldscope::plasma

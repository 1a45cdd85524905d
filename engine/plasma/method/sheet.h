#pragma once

#include "engine/plasma/method/model.h"

namespace fieldscope::plasma {

/// Sums over the particles nearest to a node. Speeds are in √eV, so that their squares are energies.
struct Moments {
  static constexpr int size = 8;

  double count = 0;
  Point3 speed;
  Point3 energy;
  double power = 0;  ///< speed times electric field

  /// The m/s in one √eV.
  FS_HOST_DEVICE static double unit_speed(const Kind& kind) { return kind.thermal_speed(2); }

  // These are NaN without particles.
  FS_HOST_DEVICE double mean_energy() const { return (energy.x + energy.y + energy.z) / count; }
  FS_HOST_DEVICE double temperature() const {
    return count > 0 ? larger(mean_energy() - dot(speed, speed) / (count * count), 0.0) * (2.0 / 3) : NAN;
  }
  Point3 drift(const Kind& kind) const { return speed * (unit_speed(kind) / count); }
};

/// The layout of all that is observed at one moment, or of the sums of many: each quantity on all places, then the
/// energy distribution of each species, and then the number of samples.
struct Sheet {
  static constexpr int potential = 0;
  static constexpr int field_x = 1;
  static constexpr int field_y = 2;
  static constexpr int bins = EnergyBins::count + 1;

  int places = 0;
  int species = 0;

  FS_HOST_DEVICE static int density(int kind) { return 3 + kind; }
  /// From here on quantities are sums over what a node's area holds.
  FS_HOST_DEVICE int ionisations() const { return density(species); }
  FS_HOST_DEVICE int moment(int kind, int k) const { return ionisations() + 1 + kind * Moments::size + k; }
  FS_HOST_DEVICE int quantities() const { return moment(species, 0); }

  FS_HOST_DEVICE Index at(int quantity, int place) const { return Index{quantity} * places + place; }
  FS_HOST_DEVICE Index spectrum(int kind) const { return at(quantities(), kind * bins); }
  FS_HOST_DEVICE Index samples() const { return spectrum(species); }
  FS_HOST_DEVICE Index size() const { return samples() + 1; }

  /// From `value(quantity)`.
  template <class Value>
  FS_HOST_DEVICE Moments moments(int kind, const Value& value) const {
    const auto part = [&](int k) { return value(moment(kind, k)); };
    return {part(0), {part(1), part(2), part(3)}, {part(4), part(5), part(6)}, part(7)};
  }
};

/// A sheet on the host, whose places may be blocks of nodes.
struct Survey {
  Sheet sheet;
  std::vector<double> values;

  double samples() const { return values[sheet.samples()]; }
  double mean(int quantity, int place) const { return values[sheet.at(quantity, place)] / samples(); }
  Moments moments(int kind, int place) const {
    return sheet.moments(kind, [&](int quantity) { return mean(quantity, place); });
  }
  /// Of all places.
  Moments moments(int kind) const {
    return sheet.moments(kind, [&](int quantity) {
      double sum = 0;
      for (int place = 0; place < sheet.places; ++place) sum += mean(quantity, place);
      return sum;
    });
  }
};

}  // namespace fieldscope::plasma

#pragma once

#include "engine/compute/portable.h"

namespace fieldscope::fracture {

/// Petersson's bilinear law: past its onset a bond's force falls to a third within 2/9 of the way to breaking.
struct Softening {
  static constexpr double knee_place = 2.0 / 9;
  static constexpr double knee_force = 1.0 / 3;
  /// Of `force` from 0 to 1.
  static constexpr double area = (knee_place + knee_force) / 2;

  /// As a share of its force at the onset, at a share of the way from there to breaking.
  FS_HOST_DEVICE static double force(double way) {
    if (way < knee_place) return 1 - (1 - knee_force) * way / knee_place;
    return way < 1 ? knee_force * (1 - way) / (1 - knee_place) : 0;
  }

  /// The share of its stiffness that a bond keeps after this stretch. It is brittle if the two limits are equal.
  FS_HOST_DEVICE static double integrity(double stretch, double onset, double critical) {
    if (stretch <= onset) return 1;
    return stretch < critical ? force((stretch - onset) / (critical - onset)) * onset / stretch : 0;
  }
};

}  // namespace fieldscope::fracture

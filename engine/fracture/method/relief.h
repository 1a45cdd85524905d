#pragma once

#include <array>

#include "engine/fracture/method/device_loads.h"

namespace fieldscope::fracture {

/// The rigid motions of the whole body that its supports leave free.
struct FreeMotions {
  Point3 centre;
  double volume = 0;
  bool any = false;
  /// By rows: from a force and its moment to the free body's acceleration and that of its turning, at unit density.
  std::array<std::array<double, 6>, 6> response{};

  explicit FreeMotions(const Model& model);
};

/// Loads that balance on a surface do not quite do so on the particles beneath it. This adds the body force that
/// cancels such a remainder, and leaves a larger one alone.
void relieve_imbalance(const Body& body, const FreeMotions& free, const LoadsView& loads, Instant instant,
                       Vectors<double> force);

}  // namespace fieldscope::fracture

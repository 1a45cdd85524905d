#pragma once

#include <vector>

#include "engine/base/space.h"

namespace fieldscope::test {

/// The values of `formula(place)` at the nodes.
template <class Formula>
std::vector<float> on_nodes(const Lattice& lattice, const Formula& formula) {
  std::vector<float> values(lattice.extent.size());
  for (std::int64_t i = 0; i < lattice.extent.size(); ++i) {
    values[i] = static_cast<float>(formula(lattice.at(lattice.extent.place(i).as<double>())));
  }
  return values;
}

}  // namespace fieldscope::test

#pragma once

#include <span>

#include "engine/plasma/setup/setup.h"

namespace fieldscope::plasma {

/// A scale of the plasma that the grid, the time step or the method misses.
struct Shortfall {
  std::string topic;
  double excess = 0;  ///< over the limit, as a factor
  std::string text;   ///< with a value that would do
  bool fatal = false;
};

/// The worst of each topic among some places, each of which has an outlook for every species.
std::vector<Shortfall> shortfalls(const Setup& setup, const std::vector<std::vector<Outlook>>& places);

}  // namespace fieldscope::plasma

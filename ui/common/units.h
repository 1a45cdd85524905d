#pragma once

#include <string>

#include "ui/common/ticks.h"

namespace fieldscope::ui {

/// A unit in which numbers of some size are short.
struct HandyUnit {
  std::string name;
  double size = 1;  ///< in the unit that it stands in for

  /// As `ticksWithin`. The interval and the ticks' values are in the original unit, and their labels in this one.
  std::vector<Tick> ticksWithin(Interval interval, int limit) const;
};

/// Gives an SI unit a prefix if the interval's values stay under `small`, or reach 10,000 and a prefix is customary.
HandyUnit handyUnit(const std::string& unit, Interval values, double small = 0.01);

}  // namespace fieldscope::ui

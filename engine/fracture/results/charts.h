#pragma once

#include "engine/fracture/results/record.h"
#include "engine/run/plot.h"

namespace fieldscope::fracture {

using Quantity = std::function<double(const Record&)>;

/// A plot, and how its points come from the history.
struct Chart {
  Plot plot;
  Quantity x;
  std::vector<Quantity> y;

  void add_curve(std::string name, Quantity quantity);
  void append(const Record& record);
};

/// The most telling first.
std::vector<Chart> charts_of(const Settings& settings, const Setup& setup);

}  // namespace fieldscope::fracture

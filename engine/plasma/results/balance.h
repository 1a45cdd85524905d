#pragma once

#include "engine/plasma/results/columns.h"
#include "engine/plasma/results/reading.h"

namespace fieldscope::plasma {

/// Where particles and power have come from and gone, over the averages.
struct Balance {
  const Setup& setup;
  const Interval& interval;
  const Survey& mean;  ///< of the nodes
  std::vector<WaveformSums> waveforms;

  /// For summary.json.
  Value::Table figures() const;
  Columns collisions() const;
  Columns waveform_table() const;
};

}  // namespace fieldscope::plasma

#pragma once

#include <string>

#include "engine/hydro/setup/setup.h"
#include "engine/run/frame_source.h"

namespace fieldscope::hydro {

struct GaugePeaks {
  std::string csv;
  Value::Table figures;  ///< by gauge, for summary.json: those of its own cell, or none
};

/// A gauge that stayed dry reports the nearest cell that was wet, and the log says so.
GaugePeaks gauge_peaks(const Setup& setup, const Frame& frame, Log& log);

}  // namespace fieldscope::hydro

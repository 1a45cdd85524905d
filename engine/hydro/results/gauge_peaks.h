#pragma once

#include <string>

#include "engine/hydro/setup/setup.h"
#include "engine/run/frame_source.h"

namespace fieldscope::hydro {

/// The text of gauge_peaks.csv. A gauge that stayed dry reports the nearest cell that was wet, and the log says so.
std::string gauge_peaks_csv(const Setup& setup, const Frame& frame, Log& log);

}  // namespace fieldscope::hydro

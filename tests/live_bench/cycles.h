#pragma once

#include "engine/compute/device.h"

namespace fieldscope {

struct Endurance {
  double start_seconds;  ///< from the start of this process until the window has been drawn
  double host_growth;    ///< bytes of the heap, for each cycle
  double device_growth;
};

/// Opens, runs and closes an example of each solver in turn, in one window. Growth counts from the second round, since
/// the first loads kernels, fonts and drivers.
Endurance measure_cycles(const std::string& device_request, int cycles);

}  // namespace fieldscope

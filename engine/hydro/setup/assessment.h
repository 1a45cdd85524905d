#pragma once

// How a run is analysed, and what it is compared with.

#include "engine/hydro/setup/setup.h"

namespace fieldscope::hydro {

/// `setup` has its forcing. The plan is noted in its log.
void lay_analysis(const Settings& settings, Setup& setup);

/// `setup` has its gauges and its analysis. `key` is the path of the observation, for errors.
void lay_observation(const Settings& settings, const ObservationSettings& observation, const std::string& key,
                     Setup& setup);

}  // namespace fieldscope::hydro

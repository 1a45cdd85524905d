#pragma once

#include <functional>

#include "engine/fracture/analyses/analysis.h"
#include "engine/fracture/results/crack.h"

namespace fieldscope::fracture {

/// A body on a device, with its loads and its analysis. It bonds the setup, and leaves the bonds on the device alone.
struct Experiment {
  Experiment(const Executor& exec, const Settings& settings, Setup& setup, Log& log);

  Body body;
  DeviceLoads loads;
  Observer observer;
  Crack crack;
  std::unique_ptr<Analysis> analysis;
};

/// Gives the model's kinds the law of wear with which cracks follow their materials' Paris laws. `check_in` is called
/// often, and may throw.
void calibrate_propagation(Setup& setup, const Settings& settings, const Executor& exec,
                           const std::function<void()>& check_in);

}  // namespace fieldscope::fracture

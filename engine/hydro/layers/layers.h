#pragma once

#include <span>
#include <vector>

#include "engine/io/archive.h"

namespace fieldscope::hydro {

/// Device arrays with a value for each cell of the lowest layer, then of the next. They are NaN where it is dry.
struct LayerArrays {
  float* speed;
  float* velocity_x;
  float* velocity_y;
  float* velocity_z;
  float* viscosity;
  std::vector<float*> tracers;
};

/// Of a tracer: its value times m³.
struct TracerBudget {
  double content = 0;
  double inflow = 0;  ///< since the start
};

/// The layers of a three-dimensional flow, as their last step left them.
class Layers {
 public:
  virtual ~Layers() = default;

  /// Each column moves, on average, as the depth-averaged flow does at `time`.
  virtual void capture(double time, const LayerArrays& arrays) const = 0;
  /// In full precision, and otherwise like `LayerArrays`: the velocity along x or y for 0 or 1, and then the tracers.
  virtual std::vector<double> values(int field) const = 0;
  /// For each of the model's gauges: the depth, and then all layers of each field.
  virtual std::vector<double> gauge_profiles() const = 0;
  virtual std::vector<TracerBudget> budgets() const = 0;
};

}  // namespace fieldscope::hydro

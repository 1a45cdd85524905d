#pragma once

#include <memory>
#include <vector>

#include "engine/compute/executor.h"
#include "engine/hydro/layers/layers.h"
#include "engine/hydro/method/clock.h"
#include "engine/hydro/method/model.h"
#include "engine/hydro/method/water.h"
#include "engine/io/archive.h"

namespace fieldscope::hydro {

/// The state of each gauge's cell after each of some steps.
struct GaugeRecords {
  std::vector<double> times;
  std::vector<Conserved<double>> states;  ///< all gauges at the first time, then at the second
  std::vector<double> discharges;         ///< m³/s through each section, likewise
};

/// Device arrays with a value for each cell. Levels are NaN where it is dry, and so are arrivals that never came.
struct FieldArrays {
  float* depth;
  float* level;
  float* speed;
  float* velocity_x;
  float* velocity_y;
  float* max_depth;
  float* max_level;
  float* max_speed;
  float* arrival_time;
};

struct BoundaryFlow {
  double volume = 0;     ///< m³ that have come in since the start
  double discharge = 0;  ///< m³/s coming in now
};

/// The shallow-water equations on one device. A `time` in any call must lie within the last round: see `Clock`.
class ShallowWater {
 public:
  static constexpr Index most_steps_at_once = 2048;

  /// `model` must outlive the result.
  static std::unique_ptr<ShallowWater> create(const Executor& exec, const Model& model);
  /// About how much device memory `create` takes.
  static std::size_t bytes_needed(const Model& model);
  virtual ~ShallowWater() = default;

  /// Takes up to `steps` steps, but none after the one that reaches `stop_time`. With layers it finishes the round.
  /// Throws a RunError if the flow blows up.
  virtual void advance(Index steps, double stop_time) = 0;
  virtual const Clock& clock() const = 0;
  /// How many steps of cells one of the clock takes.
  virtual double cell_steps() const = 0;
  /// From the last `advance`, or of the initial state.
  virtual GaugeRecords gauge_records() const = 0;

  virtual FlowState state(double time) const = 0;
  virtual void capture(double time, const FieldArrays& fields) const = 0;
  virtual double volume(double time) const = 0;
  /// For each of the model's boundaries.
  virtual std::vector<BoundaryFlow> boundary_flows(double time) const = 0;

  /// Null in two dimensions.
  virtual const Layers* layers() const = 0;

  virtual void save(Archive& checkpoint) const = 0;
  virtual void restore(const Archive& checkpoint) = 0;
};

}  // namespace fieldscope::hydro

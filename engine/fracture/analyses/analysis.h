#pragma once

#include <memory>

#include "engine/base/log.h"
#include "engine/base/value.h"
#include "engine/fracture/method/dynamics.h"
#include "engine/fracture/settings.h"

namespace fieldscope::fracture {

/// What a slice of work has led to.
struct Stride {
  bool new_state = false;  ///< which belongs in the history
  bool done = false;
  std::string remark;  ///< for the log
};

/// Takes a body through time, load steps or cycles. The states that it reaches do not depend on the slicing.
class Analysis {
 public:
  virtual ~Analysis() = default;

  virtual Stride advance(double seconds) = 0;
  /// Seconds or cycles.
  virtual double position() const = 0;
  virtual double fraction() const = 0;
  /// How often all bonds have been gone through since it was made or restored.
  virtual double sweeps() const = 0;

  /// The last state, and the instant of its loads.
  virtual Snapshot snapshot() = 0;
  virtual Instant instant() const = 0;
  /// All states of a load cycle.
  virtual std::vector<Snapshot> cycle() { return {snapshot()}; }
  virtual std::optional<Balance> balance() const { return {}; }
  virtual Value::Table figures() const = 0;

  virtual void save(Archive& checkpoint) = 0;
  virtual void restore(const Archive& checkpoint) = 0;
};

std::unique_ptr<Analysis> transient_analysis(Body& body, DeviceLoads& loads, const Settings& settings, Log& log);
std::unique_ptr<Analysis> quasi_static_analysis(Body& body, DeviceLoads& loads, const Settings& settings);
std::unique_ptr<Analysis> fatigue_analysis(Body& body, DeviceLoads& loads, const Settings& settings);

inline constexpr const char* not_held =
    "the loads do not balance, and the supports do not hold the body or one of its parts against them";

}  // namespace fieldscope::fracture

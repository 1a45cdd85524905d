#pragma once

#include <memory>

#include "engine/fracture/method/device_loads.h"
#include "engine/fracture/method/snapshot.h"

namespace fieldscope::fracture {

struct DynamicsOptions {
  double time_step = 0;  ///< s
  bool single = false;
  bool contact = true;
};

struct ToolReading {
  Point3 force;         ///< on the body, in N
  Point3 displacement;  ///< m
  Point3 velocity;      ///< m/s
};

/// In SI units. Tools with a mass count as part of the system, and those without do work on it.
struct Balance {
  double kinetic_energy = 0;
  double contact_energy = 0;
  double work = 0;
  Point3 momentum;
  std::vector<ToolReading> tools;
};

/// A step that no vibration of the body can make unstable, in seconds.
double stable_time_step(const Body& body);

/// Explicit steps by velocity Verlet.
class Dynamics {
 public:
  static std::unique_ptr<Dynamics> create(Body& body, const DeviceLoads& loads, const DynamicsOptions& options);
  virtual ~Dynamics() = default;

  /// Waits until they are done.
  virtual void advance(Index steps) = 0;
  virtual Snapshot snapshot() = 0;
  virtual Balance balance() const = 0;

  virtual void save(Archive& checkpoint) = 0;
  virtual void restore(const Archive& checkpoint) = 0;
};

}  // namespace fieldscope::fracture

#pragma once

#include "engine/fracture/setup/loads.h"

namespace fieldscope::fracture {

/// A place, and the particle from which its values are extrapolated.
struct Station {
  Point3 position;
  std::int32_t particle = 0;
};

struct Probe {
  std::string name;
  ProbeType type;
  std::vector<Station> stations;
  std::size_t load = 0;
};

/// Refuses names of probes, loads and impactors that would give history.csv a column twice.
std::vector<Probe> make_probes(const Settings& settings, const Particles& particles, const Loads& loads);

}  // namespace fieldscope::fracture

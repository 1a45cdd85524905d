#pragma once

#include "engine/fracture/setup/loads.h"
#include "engine/fracture/setup/materials.h"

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

/// The end of the first crack, in spacings.
struct CrackSeed {
  Point3 tip;
  Point3 direction;  ///< zero for a disc, whose `tip` is its centre
  int axis = -1;     ///< of its front, if that runs right through
  double length = 0;
};

/// A case made ready to run. Its model has no bonds until `bond` is called.
struct Setup {
  Particles particles;
  Materials materials;
  Loads loads;
  std::vector<Triangle> cracks;
  std::optional<CrackSeed> seed;
  std::vector<Probe> probes;
  Model model;

  Setup(const Settings& settings, Particles made);
  std::vector<LogEntry> notes() const;
  std::size_t device_bytes(const Settings& settings) const;
  void bond(const Settings& settings, Log& log);
};

}  // namespace fieldscope::fracture

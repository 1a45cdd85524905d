#pragma once

#include "engine/fracture/setup/crack_seed.h"
#include "engine/fracture/setup/materials.h"
#include "engine/fracture/setup/probes.h"

namespace fieldscope::fracture {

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
  void bond(const Settings& settings, Log& log);
};

}  // namespace fieldscope::fracture

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/case/binder.h"
#include "engine/hydro/layers/layering.h"

namespace fieldscope::hydro {

struct TracerZone {
  std::string name;
  Shape region;
  Series value;
};

struct TracerInflow {
  std::string boundary;
  Series value;
};

struct TracerSettings {
  std::string name;
  std::string unit;
  Series initial;
  std::vector<TracerZone> zones;
  std::vector<TracerInflow> inflows;

  bool is_given() const { return !initial.empty() || !zones.empty() || !inflows.empty(); }
};

struct LayerSettings {
  std::optional<int> count;
  std::vector<double> thicknesses;
  Layering layering;  ///< without its shares and tracers
  TracerSettings salinity{"Salinity", "PSU"};
  TracerSettings temperature{"Temperature", "°C"};
  std::vector<TracerSettings> tracers;
};

void declare_layers(Binder& bind, LayerSettings& settings);

}  // namespace fieldscope::hydro

#pragma once

#include <string>
#include <vector>

#include "engine/hydro/setup/geography.h"
#include "engine/hydro/setup/setup.h"

namespace fieldscope::hydro {

/// Lays down what drives the flow, besides the series of the boundaries. Each part throws an InputError for a fault.
class ForcingLayout {
 public:
  /// `setup` has its water and its boundaries.
  ForcingLayout(const Settings& settings, const Terrain& terrain, Setup& setup);

  /// For a boundary of the settings.
  void lay_tide(std::size_t index, const std::string& key);
  void lay_weather();
  void lay_coriolis();
  /// The ramp and the kind of time step, which depend on all of the above.
  void choose_timing();

 private:
  void record(const Constituent& constituent, double amplitude);
  double default_ramp() const;

  const Settings& settings_;
  const Terrain& terrain_;
  Setup& setup_;
  Model& model_;
  std::optional<Geography> geography_;
};

}  // namespace fieldscope::hydro

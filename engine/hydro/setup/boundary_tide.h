#pragma once

#include <optional>
#include <vector>

#include "engine/hydro/setup/geography.h"
#include "engine/hydro/setup/settings.h"
#include "engine/hydro/setup/terrain.h"
#include "engine/hydro/tides/constants.h"

namespace fieldscope::hydro {

/// A constituent on each side of a boundary, in amplitudes as from `lagging`.
struct SideTide {
  Constituent constituent;
  std::vector<std::complex<double>> level;
  std::vector<std::complex<double>> inflow;  ///< or none
};

/// The tide that the settings give to the boundary's sides, without constituents that are zero throughout. `key` is
/// the path of the settings, for errors.
std::vector<SideTide> tide_along(const Boundary& boundary, const TideSettings& settings, const std::string& key,
                                 const Terrain& terrain, const std::optional<Geography>& geography);

Harmonic harmonic_of(const SideTide& tide, std::optional<Date> start);

}  // namespace fieldscope::hydro

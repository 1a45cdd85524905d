#pragma once

// The parts of the schema.

#include <string>

#include "engine/hydro/setup/settings.h"

namespace fieldscope::hydro {

void declare_region(Binder& bind, Shape& region, std::string help, Condition when = {});
void declare_zone(Binder& bind, std::string& name, Shape& region);

/// The initial water, friction, viscosity and the earth's rotation.
void declare_water(Binder& bind, Settings& settings);
/// Boundaries and weather.
void declare_forcing(Binder& bind, Settings& settings);
/// Gauges, observations, sections, the harmonic analysis and the output.
void declare_results(Binder& bind, Settings& settings);

}  // namespace fieldscope::hydro

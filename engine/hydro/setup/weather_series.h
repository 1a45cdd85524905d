#pragma once

#include "engine/hydro/setup/settings.h"

namespace fieldscope::hydro {

constexpr double normal_pressure = 101'325;  ///< Pa

/// Takes pascals to `Air::pressure`. Throws an InputError for what cannot be the pressure at sea level.
float pressure_anomaly(double pressure);

/// The same air everywhere. `north` is a unit vector on the plane.
Weather uniform_weather(const WeatherSettings& settings, Point north);

}  // namespace fieldscope::hydro

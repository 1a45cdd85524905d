#pragma once

#include <filesystem>
#include <span>

#include "engine/base/date.h"
#include "engine/hydro/method/weather.h"
#include "engine/hydro/setup/geography.h"

namespace fieldscope::hydro {

/// Wind, pressure or both from NetCDF files, which may divide the variables and the times among them. Only what covers
/// the mesh and the run is read.
Weather gridded_weather(std::span<const std::filesystem::path> files, const Mesh& mesh, const Geography& geography,
                        Date start, double end_time);

}  // namespace fieldscope::hydro

#pragma once

#include <filesystem>
#include <vector>

#include "engine/base/geometry.h"

namespace fieldscope {

/// The points of a SIMPACK rail profile (.prr) in metres, across the track and upward.
std::vector<Point> read_rail_profile(const std::filesystem::path& file);

}  // namespace fieldscope

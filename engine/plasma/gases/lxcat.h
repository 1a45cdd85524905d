#pragma once

#include <filesystem>

#include "engine/plasma/gases/cross_section.h"

namespace fieldscope::plasma {

/// Every process in a download from LXCat, which is text or a zip of it. Errors name the file and the line.
std::vector<CrossSection> read_lxcat(const std::filesystem::path& file);

/// Whether a file seems to be one.
bool looks_like_lxcat(const std::filesystem::path& file);

}  // namespace fieldscope::plasma

#pragma once

#include <filesystem>

#include "engine/base/value.h"

namespace fieldscope {

/// Reads an archive's attributes, but not its arrays. So the checksum is tested only if the attributes are unreadable.
Value read_archive_attributes(const std::filesystem::path& file);

}  // namespace fieldscope

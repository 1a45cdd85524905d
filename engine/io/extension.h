#pragma once

#include <filesystem>
#include <string>

#include "engine/base/text.h"

namespace fieldscope {

/// In lower case, and without the dot.
inline std::string extension_of(const std::filesystem::path& file) {
  return lower_case(file.extension().string()).erase(0, 1);
}

}  // namespace fieldscope

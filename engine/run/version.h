#pragma once

#include <string>

namespace fieldscope {

/// "0.1.0"
std::string version();

}  // namespace fieldscope

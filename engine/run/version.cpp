#include "engine/run/version.h"

namespace fieldscope {

std::string version() { return FIELDSCOPE_VERSION; }

}  // namespace fieldscope

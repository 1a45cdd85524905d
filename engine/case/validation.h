#pragma once

#include "engine/case/case.h"

namespace fieldscope {

/// Throws an InputError for keys that the schema lacks: no form could show them, and saving would lose them.
void require_known_keys(const Case& the_case);

}  // namespace fieldscope

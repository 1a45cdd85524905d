#pragma once

#include <string>
#include <string_view>

#include "engine/base/value.h"

namespace fieldscope {

/// Indented JSON. Numbers keep every bit; NaN becomes null.
std::string to_json(const Value& value);

/// Throws an InputError if the text is not JSON.
Value from_json(std::string_view text);

}  // namespace fieldscope

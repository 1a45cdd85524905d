#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/case/case.h"

namespace fieldscope {

/// Reads a TOML document, and notes where each key stood. Throws an InputError that names `file` and the line.
Value parse_toml(const std::string& text, const std::string& file, Case::Origins& origins);

/// Reads what may stand to the right of an equals sign.
std::optional<Value> parse_toml_value(std::string_view text);

/// The inverse of `parse_toml_value`, on one line.
std::string toml_text(const Value& value);

}  // namespace fieldscope

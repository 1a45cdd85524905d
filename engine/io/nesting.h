#pragma once

#include <string_view>

namespace fieldscope {

/// Whether brackets or dotted keys in TOML or JSON text go so deep that a parser might run out of stack.
bool is_nested_too_deeply(std::string_view text);

}  // namespace fieldscope

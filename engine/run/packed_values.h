#pragma once

// A compact form in which to store large volumes for viewing.

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "engine/io/archive.h"

namespace fieldscope {

/// Stores a bit for each value, and those that are not zero in half precision, which is good to 1 part in 2000.
void put_packed(Archive& archive, const std::string& name, std::span<const float> values);
bool has_packed(const Archive& archive, const std::string& name);
std::vector<float> get_packed(const Archive& archive, const std::string& name, std::size_t count);

}  // namespace fieldscope

#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/case/case.h"

namespace fieldscope {

/// Throws an InputError if a batch cannot have so many jobs.
void require_few_enough(double jobs);

/// The values that one parameter takes in turn.
struct Sweep {
  std::string key;
  Value::List values;
};

/// Reads values that are parted by commas. One of them may be a range, as `FROM:TO:STEP`. A relative path starts from
/// `folder`. Throws an InputError if there is no such key, or a value does not suit it.
Sweep parse_sweep(const Case& the_case, std::string_view key, std::string_view typed,
                  const std::filesystem::path& folder);

/// Each choice of one value from every sweep. The first sweep changes fastest.
std::vector<Value::List> combinations_of(std::span<const Sweep> sweeps);

}  // namespace fieldscope

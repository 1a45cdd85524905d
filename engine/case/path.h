#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/case/parameter.h"

namespace fieldscope {

inline std::string member_path(const std::string& parent, std::string_view key) {
  return (parent.empty() ? "" : parent + ".") + std::string(key);
}

inline std::string record_path(const std::string& list, std::size_t index) {
  return list + "[" + std::to_string(index) + "]";
}

/// One level of a path: a parameter and, in a list, which record.
struct PathStep {
  const Parameter* parameter;
  std::optional<std::size_t> record;
};

/// Throws an InputError, with the nearest valid name, if a key or a record does not exist.
std::vector<PathStep> follow_path(const Parameter& root, const Value& values, std::string_view path);

/// The path with records named by index.
std::string path_text(const std::vector<PathStep>& steps);

/// Says that `group` has no member `key`, and what was probably meant.
std::string unknown_key_message(const Parameter& root, const Parameter& group, std::string_view key);

}  // namespace fieldscope

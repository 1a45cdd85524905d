#include "engine/case/path.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace fieldscope {
namespace {

/// Removes `[INDEX]` or `.NAME` from the front of `rest`.
std::size_t take_record(const Value& list, const std::string& list_key, std::string_view& rest) {
  const std::size_t count = list.is_list() ? list.list().size() : 0;
  if (rest.starts_with('[')) {
    std::size_t index = count;
    const char* end = std::from_chars(rest.data() + 1, rest.data() + rest.size(), index).ptr;
    rest.remove_prefix(end - rest.data());
    if (!rest.starts_with(']') || index >= count) {
      throw InputError(fmt::format("there is no such record: {} has {}, counted from 0", list_key, count));
    }
    rest.remove_prefix(1);
    return index;
  }
  std::vector<std::string> names;
  for (std::size_t index = 0; index < count; ++index) {
    const Value& name = list.list()[index]["name"];
    if (!name.is_text()) continue;
    const std::string step = "." + names.emplace_back(name.text());
    if (rest == step || rest.starts_with(step + ".")) {
      rest.remove_prefix(step.size());
      return index;
    }
  }
  const std::string_view wanted = rest.substr(1, rest.find('.', 1) - 1);
  throw InputError(fmt::format("{} has no record named '{}'", list_key, wanted) +
                   (names.empty() ? "" : fmt::format("; did you mean '{}'?", nearest_word(wanted, names))));
}

/// The path of the first parameter under `group` with this key, or empty.
std::string find_elsewhere(const Parameter& group, std::string_view key) {
  if (group.child(key) != nullptr) return std::string(key);
  for (const Parameter& child : group.children) {
    const std::string below = child.kind == ParameterKind::group ? find_elsewhere(child, key) : "";
    if (!below.empty()) return member_path(child.key, below);
  }
  return {};
}

}  // namespace

std::vector<PathStep> follow_path(const Parameter& root, const Value& values, std::string_view path) {
  std::vector<PathStep> steps;
  const Parameter* group = &root;
  const Value* table = &values;
  for (std::string_view rest = path;; rest.remove_prefix(1)) {
    const std::string_view key = rest.substr(0, rest.find_first_of(".["));
    rest.remove_prefix(key.size());
    const Parameter* parameter = group->child(key);
    if (parameter == nullptr) throw InputError(fmt::format("{}: {}", path, unknown_key_message(root, *group, key)));
    table = &(*table)[key];
    PathStep& step = steps.emplace_back(parameter);
    if (parameter->kind == ParameterKind::list && !rest.empty()) {
      step.record = take_record(*table, parameter->key, rest);
      table = &table->list()[*step.record];
    }
    if (rest.empty()) return steps;
    group = parameter;
  }
}

std::string path_text(const std::vector<PathStep>& steps) {
  std::string path;
  for (const PathStep& step : steps) {
    path = member_path(path, step.parameter->key);
    if (step.record) path = record_path(path, *step.record);
  }
  return path;
}

std::string unknown_key_message(const Parameter& root, const Parameter& group, std::string_view key) {
  std::vector<std::string> keys;
  std::ranges::transform(group.children, std::back_inserter(keys), &Parameter::key);
  std::string meant = find_elsewhere(root, key);
  if (meant.empty()) meant = nearest_word(key, keys);
  return meant.empty() ? "unknown key" : fmt::format("unknown key; did you mean '{}'?", meant);
}

}  // namespace fieldscope

#include "engine/case/case.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/file_pattern.h"
#include "engine/case/path.h"

namespace fieldscope {
namespace {

using std::filesystem::path;

const Value& value_at(const Value& values, std::span<const PathStep> steps) {
  const Value* value = &values;
  for (const PathStep& step : steps) {
    value = &(*value)[step.parameter->key];
    if (step.record) value = &value->list()[*step.record];
  }
  return *value;
}

Value& edit_at(Value& values, std::span<const PathStep> steps) {
  Value* value = &values;
  for (const PathStep& step : steps) {
    value = &value->edit(step.parameter->key);
    if (step.record) value = &value->edit_list()[*step.record];
  }
  return *value;
}

enum class Members { that_apply, all };

void visit_members(const Parameter& group, const Value& table, const std::string& prefix, const Case::Visitor& visit,
                   Members which = Members::that_apply) {
  for (const Parameter& member : group.children) {
    if (which == Members::that_apply && !group.applies(member, table)) continue;
    const std::string where = member_path(prefix, member.key);
    const Value& value = table[member.key];
    if (member.kind == ParameterKind::group) {
      visit_members(member, value, where, visit, which);
    } else if (member.kind != ParameterKind::list) {
      visit(where, member, value.is_null() ? member.default_value : value);
    } else if (value.is_list()) {
      for (std::size_t i = 0; i < value.list().size(); ++i)
        visit_members(member, value.list()[i], record_path(where, i), visit, which);
    }
  }
}

/// Applies `change` to a file's name, or to each of a list.
Value renamed(Value names, const std::function<path(const std::string&)>& change) {
  if (names.is_text()) return change(names.text()).string();
  for (Value& name : names.edit_list()) name = renamed(name, change);
  return names;
}

Value::List listed(const Value& names) { return names.is_text() ? Value::List{names} : names.list(); }

/// A value of kind `files` as a list without patterns or duplicates.
Value::List expanded(const Case& the_case, const Value& patterns) {
  Value::List names;
  std::set<path> seen;
  for (const Value& pattern : listed(patterns)) {
    for (const std::string& name : matching_files(the_case.file().parent_path(), pattern.text())) {
      if (seen.insert(the_case.locate(name)).second) names.emplace_back(name);
    }
  }
  return names;
}

}  // namespace

bool names_file(const Parameter& parameter, const Value& value) {
  const bool several = parameter.kind == ParameterKind::files && value.is_list();
  return parameter.takes_file() && (value.is_text() || several) && parameter.fault(value).empty();
}

Case::Case(const Schema& schema, const path& file, Value values, Origins origins)
    : schema_(&schema), file_(absolute(file)), values_(std::move(values)), origins_(std::move(origins)) {}

path Case::locate(const std::string& file_value) const {
  std::error_code ignored;
  const path joined_path = file_.parent_path() / file_value;
  const path folder = weakly_canonical(joined_path.parent_path(), ignored);
  return folder.empty() ? joined_path : folder / joined_path.filename();  // a link keeps its name, and so its format
}

std::vector<path> Case::files(const Parameter& parameter, const Value& value) const {
  if (!names_file(parameter, value)) return {};
  if (parameter.kind != ParameterKind::files) return {locate(value.text())};
  std::vector<path> found;
  for (const Value& name : expanded(*this, value)) found.push_back(locate(name.text()));
  return found;
}

const Parameter& Case::parameter(std::string_view key) const {
  return *follow_path(schema_->root, values_, key).back().parameter;
}

const Value& Case::given(std::string_view key) const {
  return value_at(values_, follow_path(schema_->root, values_, key));
}

const Value& Case::get(std::string_view key) const {
  const Value& value = given(key);
  return value.is_null() ? parameter(key).default_value : value;
}

bool Case::applies(std::string_view key) const {
  const std::vector steps = follow_path(schema_->root, values_, key);
  const Parameter* group = &schema_->root;
  for (std::size_t depth = 0; depth < steps.size(); ++depth) {
    if (!group->applies(*steps[depth].parameter, value_at(values_, std::span(steps).first(depth)))) return false;
    group = steps[depth].parameter;
  }
  return true;
}

void Case::set(std::string_view key, Value value) {
  const std::vector steps = follow_path(schema_->root, values_, key);
  if (const auto origin = origins_.find(path_text(steps)); origin != origins_.end()) origin->second.line = 0;
  const std::span parents = std::span(steps).first(steps.size() - 1);
  const Parameter& changed = *steps.back().parameter;
  if (!value.is_null() || steps.back().record) {
    edit_at(values_, steps) = std::move(value);
  } else if (!value_at(values_, steps).is_null()) {
    edit_at(values_, parents).erase(changed.key);
    const bool emptied = !parents.empty() && !parents.back().record && value_at(values_, parents).table().empty();
    if (emptied) set(path_text({parents.begin(), parents.end()}), {});
  }
  if (changed.kind != ParameterKind::choice || !value_at(values_, parents).is_table()) return;
  const Parameter& group = parents.empty() ? schema_->root : *parents.back().parameter;
  Value& table = edit_at(values_, parents);
  for (const Parameter& member : group.children) {
    if (!group.applies(member, table)) table.erase(member.key);
  }
}

void Case::assign(std::string_view assignment) {
  const std::size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) throw InputError(fmt::format("'{}' is not of the form KEY=VALUE", assignment));
  const std::string_view key = trimmed(assignment.substr(0, equals));
  std::string_view typed = trimmed(assignment.substr(equals + 1));
  if (typed.size() >= 2 && typed.starts_with('"') && typed.ends_with('"')) typed = typed.substr(1, typed.size() - 2);
  Value value = parameter(key).parse(typed);
  if (names_file(parameter(key), value)) value = renamed(value, [](const path& name) { return absolute(name); });
  set(key, std::move(value));
}

std::string Case::append(std::string_view list_path) {
  const std::vector steps = follow_path(schema_->root, values_, list_path);
  const Parameter& list = *steps.back().parameter;
  Value::List& records = edit_at(values_, steps).edit_list();
  Value record = Value::Table{};
  for (std::size_t number = records.size() + 1; list.child("name") != nullptr && record["name"].is_null(); ++number) {
    const Value name = fmt::format("{}-{}", list.item, number);
    if (std::ranges::none_of(records, [&](const Value& other) { return other["name"] == name; }))
      record.edit("name") = name;
  }
  records.push_back(std::move(record));
  return record_path(path_text(steps), records.size() - 1);
}

void Case::remove(std::string_view list_path, std::size_t index) {
  const std::vector steps = follow_path(schema_->root, values_, list_path);
  Value::List& records = edit_at(values_, steps).edit_list();
  if (index >= records.size()) throw InputError(fmt::format("{} has no record {}", list_path, index));
  records.erase(records.begin() + static_cast<std::ptrdiff_t>(index));

  // Comments move up with their records.
  const std::string list = path_text(steps) + "[";
  Origins shifted;
  for (auto& [key, origin] : origins_) {
    const std::size_t record = key.starts_with(list) ? std::stoul(key.substr(list.size())) : std::string::npos;
    if (record == std::string::npos || record < index) {
      shifted[key] = std::move(origin);
    } else if (record > index) {
      shifted[list + std::to_string(record - 1) + key.substr(key.find(']', list.size()))] = std::move(origin);
    }
  }
  origins_ = std::move(shifted);
  if (records.empty()) set(list_path, {});
}

bool Case::add_files_of(const Case& other) {
  if (other.schema_ != schema_) return false;
  bool shared = false;
  other.moved_to(file_).for_each([&](const std::string& key, const Parameter& parameter, const Value& value) {
    if (parameter.kind != ParameterKind::files || value.is_null()) return;
    Value::List names = listed(given(key));
    shared = shared || !names.empty();
    for (const Value& name : listed(value)) {
      if (std::ranges::count(names, name) == 0) names.push_back(name);
    }
    set(key, std::move(names));
  });
  return shared;
}

void Case::for_each(const Visitor& visit) const { visit_members(schema_->root, values_, "", visit); }

Case Case::resolved() const {
  Case copy = *this;
  for_each([&](const std::string& key, const Parameter& parameter, const Value& value) {
    if (parameter.kind == ParameterKind::files && names_file(parameter, value)) {
      const Value::List names = expanded(*this, value);
      copy.set(key, names.size() == 1 ? names.front() : Value(names));
    } else if (!value.is_null()) {
      copy.set(key, value);
    }
  });
  return copy;
}

Case Case::sound_part() const {
  Case copy = *this;
  std::string removed;
  for (const std::vector found = problems(); const Problem& problem : found | std::views::reverse) {
    const std::size_t bracket = problem.key.find('[');
    const std::string record = problem.key.substr(0, problem.key.find(']') + 1);
    if (bracket == std::string::npos) {
      copy.set(problem.key, {});
    } else if (std::exchange(removed, record) != record) {
      copy.remove(problem.key.substr(0, bracket), std::stoul(problem.key.substr(bracket + 1)));
    }
  }
  return copy;
}

Case Case::moved_to(const path& file) const {
  Case copy(*schema_, file, values_, origins_);
  const path folder = weakly_canonical(copy.file_.parent_path());
  const auto from_there = [&](const std::string& name) {
    const path target = locate(name);
    const path relative = target.lexically_relative(folder);
    // A way up through the root is longer than the absolute path, and breaks more easily.
    const bool related = std::ranges::count(relative, "..") + 1 < std::ranges::distance(folder);
    const bool inside = !relative.empty() && *relative.begin() != "..";
    return inside || (related && path(name).is_relative()) ? relative : target;
  };
  const auto move = [&](const std::string& key, const Parameter& parameter, const Value& value) {
    if (names_file(parameter, value)) copy.set(key, renamed(value, from_there));
  };
  visit_members(schema_->root, values_, "", move, Members::all);
  return copy;
}

}  // namespace fieldscope

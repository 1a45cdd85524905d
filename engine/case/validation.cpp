#include "engine/case/validation.h"

#include <set>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/case.h"
#include "engine/case/path.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

class Validation {
 public:
  explicit Validation(const Case& the_case) : case_(the_case) {
    check_members(the_case.schema().root, the_case.values(), "");
  }

  std::vector<Problem> unknown_keys;
  std::vector<Problem> faults;

 private:
  void check_members(const Parameter& group, const Value& table, const std::string& prefix) {
    for (const auto& [key, value] : table.table()) {
      if (group.child(key) != nullptr) continue;
      unknown_keys.push_back({member_path(prefix, key), unknown_key_message(case_.schema().root, group, key)});
    }
    for (const Parameter& member : group.children) {
      const std::string key = member_path(prefix, member.key);
      if (group.applies(member, table)) {
        check(member, table[member.key], key);
      } else if (!table[member.key].is_null()) {
        const Parameter* cause = &member;
        while (!group.applies(*group.child(cause->when.key), table)) cause = group.child(cause->when.key);
        faults.push_back({key, fmt::format("is used only when {} is \"{}\"", cause->when.key,
                                           joined(cause->when.values, "\" or \""))});
      }
    }
  }

  void check(const Parameter& parameter, const Value& value, const std::string& key) {
    if (std::string fault = parameter.fault(value); !fault.empty()) {
      faults.push_back({key, std::move(fault)});
    } else if (parameter.kind == ParameterKind::group) {
      check_members(parameter, value, key);
    } else if (parameter.kind == ParameterKind::list) {
      check_records(parameter, value.list(), key);
    } else {
      try {
        for (const std::filesystem::path& file : case_.files(parameter, value)) require_readable(file);
      } catch (const InputError& error) {
        faults.push_back({key, error.what()});
      }
    }
  }

  void check_records(const Parameter& list, const Value::List& records, const std::string& key) {
    std::set<std::string> names;
    for (std::size_t index = 0; index < records.size(); ++index) {
      check_members(list, records[index], record_path(key, index));
      const Value& name = records[index]["name"];
      if (name.is_text() && !names.insert(name.text()).second) {
        faults.push_back(
            {member_path(record_path(key, index), "name"), fmt::format("another {} has this name", list.item)});
      }
    }
  }

  const Case& case_;
};

void refuse(const Case& the_case, const std::vector<Problem>& problems) {
  if (problems.empty()) return;
  std::vector<std::string> lines;
  lines.reserve(problems.size());
  for (const Problem& problem : problems) lines.push_back(the_case.explain(problem));
  throw InputError(joined(lines, "\n"));
}

}  // namespace

void require_known_keys(const Case& the_case) { refuse(the_case, Validation(the_case).unknown_keys); }

std::vector<Problem> Case::problems() const {
  Validation found(*this);
  found.faults.insert(found.faults.begin(), found.unknown_keys.begin(), found.unknown_keys.end());
  return std::move(found.faults);
}

void Case::require_valid() const { refuse(*this, problems()); }

std::string Case::explain(const Problem& problem) const {
  if (problem.key.empty()) return problem.message;
  // A missing key has no line of its own, but its table may have.
  std::string_view key = problem.key;
  while (!origins_.contains(key) && key.contains('.')) key = key.substr(0, key.rfind('.'));
  const auto origin = origins_.find(key);
  const std::string line =
      origin == origins_.end() || origin->second.line == 0 ? "" : fmt::format(":{}", origin->second.line);
  return fmt::format("{}{}: {}: {}", file_.lexically_normal().string(), line, problem.key, problem.message);
}

}  // namespace fieldscope

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/parameter.h"
#include "engine/case/path.h"
#include "engine/case/toml.h"

namespace fieldscope {
namespace {

std::string type_of(const Parameter& parameter) {
  using enum ParameterKind;
  std::vector<std::string> parts;
  switch (parameter.kind) {
    case choice:
      for (const Choice& option : parameter.choices) parts.push_back("`" + option.key + "`");
      break;
    case flag: return "true or false";
    case text: return "text";
    case file: return "file";
    case files: return "files";
    case point: return "point";
    case line: return "line";
    case shape: return "shape";
    case series: parts.emplace_back("series"); break;
    case formula: parts.emplace_back("formula"); break;
    case numbers: parts.push_back(parameter.count > 0 ? fmt::format("{} numbers", parameter.count) : "numbers"); break;
    case integer: parts.emplace_back("integer"); break;
    default: break;
  }
  if (!parameter.unit.empty()) parts.push_back(parameter.unit);
  if (parameter.above) parts.push_back(fmt::format("> {}", *parameter.above));
  if (parameter.at_least) parts.push_back(fmt::format("≥ {}", *parameter.at_least));
  if (parameter.at_most) parts.push_back(fmt::format("≤ {}", *parameter.at_most));
  return joined(parts);
}

std::string default_of(const Parameter& parameter) {
  if (parameter.required) return "required";
  return parameter.default_value.is_null() ? parameter.unset : "`" + toml_text(parameter.default_value) + "`";
}

std::string meaning_of(const Parameter& parameter) {
  std::string meaning = parameter.help;
  if (!parameter.when.key.empty()) {
    meaning += fmt::format(" Only when `{}` is `{}`.", parameter.when.key, joined(parameter.when.values, "` or `"));
  }
  return parameter.free_on_resume ? meaning + " †" : meaning;
}

std::string section(const Parameter& group, const std::string& name) {
  std::string page = "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
  for (const Parameter& member : group.children) {
    if (!member.children.empty()) continue;
    page +=
        fmt::format("| `{}` | {} | {} | {} |\n", member.key, type_of(member), default_of(member), meaning_of(member));
  }
  for (const Parameter& member : group.children) {
    if (member.children.empty()) continue;
    const std::string inner = member_path(name, member.key);
    page += member.kind == ParameterKind::list ? "\n## `[[" + inner + "]]`\n\n" : "\n## `[" + inner + "]`\n\n";
    if (!member.help.empty()) page += member.help + "\n\n";
    page += section(member, inner);
  }
  return page;
}

}  // namespace

std::string reference_page(const Schema& schema) {
  return fmt::format(
      "# Parameters of `{0}`\n\n"
      "The output of `fieldscope-cli parameters {0}`. [Cases](cases.md) explains points, shapes and series.\n"
      "A parameter marked † may change when a run is resumed.\n\n{1}",
      schema.solver, section(schema.root, ""));
}

}  // namespace fieldscope

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/case/case.h"
#include "engine/case/path.h"
#include "engine/case/toml.h"
#include "engine/case/validation.h"
#include "engine/io/files.h"

namespace fieldscope {
namespace {

constexpr int format_version = 1;
constexpr std::size_t longest_line = 110;

class CaseWriter {
 public:
  explicit CaseWriter(const Case& the_case) : origins_(the_case.origins()) {
    write_comments("");
    if (!text.empty()) text += '\n';
    write_value("format", "format", format_version);
    write_value("solver", "solver", the_case.schema().solver);
    write_members(the_case.schema().root, the_case.values(), "", "");
  }

  std::string text;

 private:
  void write_comments(const std::string& key) {
    const auto origin = origins_.find(key);
    if (origin == origins_.end()) return;
    for (const std::string& comment : origin->second.comments) text += comment + '\n';
  }

  void write_value(const std::string& where, const std::string& key, const Value& value) {
    write_comments(where);
    std::string written = toml_text(value);
    if (value.is_list() && written.size() > longest_line) {
      written = "[\n";
      for (const Value& item : value.list()) written += "  " + toml_text(item) + ",\n";
      written += "]";
    }
    text += fmt::format("{} = {}\n", key, written);
  }

  /// `section` is `prefix` without the indices. TOML wants a table's own values before the tables in it.
  void write_members(const Parameter& group, const Value& table, const std::string& prefix,
                     const std::string& section) {
    const auto is_section = [&](const Parameter& member) {
      return !member.children.empty() && member.fault(table[member.key]).empty();
    };
    for (const Parameter& member : group.children) {
      const Value& value = table[member.key];
      if (!value.is_null() && !is_section(member)) write_value(member_path(prefix, member.key), member.key, value);
    }
    for (const Parameter& member : group.children) {
      const Value& value = table[member.key];
      if (value.is_null() || !is_section(member)) continue;
      const std::string where = member_path(prefix, member.key);
      const std::string name = member_path(section, member.key);
      const auto write_section = [&](const Value& contents, const std::string& key, const std::string& heading) {
        text += '\n';
        write_comments(key);
        text += heading + '\n';
        write_members(member, contents, key, name);
      };
      if (value.is_table()) write_section(value, where, "[" + name + "]");
      for (std::size_t i = 0; value.is_list() && i < value.list().size(); ++i) {
        write_section(value.list()[i], record_path(where, i), "[[" + name + "]]");
      }
    }
  }

  const Case::Origins& origins_;
};

}  // namespace

Case read_case(const std::filesystem::path& file, std::span<const Schema* const> schemas) {
  Case::Origins origins;
  Value values = parse_toml(read_text(file), file, origins);
  const Value format = values["format"];
  const Value solver = values["solver"];
  if (format.is_integer() && format.number() > format_version) {
    throw InputError(fmt::format("{} has format {}, which needs a newer Fieldscope", file.string(), format.number()));
  }
  if (format != format_version)
    throw InputError(fmt::format("{}: a case must begin with format = {}", file.string(), format_version));
  values.erase("format");
  values.erase("solver");

  std::vector<std::string> known;
  for (const Schema* schema : schemas) {
    known.push_back('"' + schema->solver + '"');
    if (solver != schema->solver) continue;
    Case the_case(*schema, file, std::move(values), std::move(origins));
    require_known_keys(the_case);
    return the_case;
  }
  throw InputError(fmt::format("{}: solver must be one of {}", file.string(), joined(known)));
}

std::string case_text(const Case& the_case) { return CaseWriter(the_case).text; }

void write_case(const Case& the_case) { write_file(weakly_canonical(the_case.file()), case_text(the_case)); }

}  // namespace fieldscope

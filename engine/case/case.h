#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/errors.h"
#include "engine/case/parameter.h"

namespace fieldscope {

struct Problem {
  std::string key;  ///< a path with indices, such as `gauges[2].position`; empty if no one parameter is at fault
  std::string message;
};

/// The values that a user gave for one solver's parameters. It may be incomplete or wrong: see `problems`.
///
/// A path names a parameter: `time.end`. A record of a list is named by its index, `gauges[0].position`, or by its
/// name, `gauges.harbour.position`. A path that does not exist is an InputError.
class Case {
 public:
  /// Where a key stood in the case file.
  struct Origin {
    std::size_t line = 0;
    std::vector<std::string> comments;
  };
  using Origins = std::map<std::string, Origin, std::less<>>;
  using Visitor = std::function<void(const std::string& path, const Parameter&, const Value&)>;

  /// `schema` must outlive the case. `file` need not exist.
  Case(const Schema& schema, const std::filesystem::path& file, Value values = {}, Origins origins = {});

  const Schema& schema() const { return *schema_; }
  /// The absolute path of the case file. Relative paths in the case start from its folder.
  const std::filesystem::path& file() const { return file_; }
  std::filesystem::path locate(const std::string& file_value) const;
  /// The files that a value names, if any, each once. Throws an InputError for a pattern that matches none.
  std::vector<std::filesystem::path> files(const Parameter& parameter, const Value& value) const;
  const Value& values() const { return values_; }
  const Origins& origins() const { return origins_; }

  const Parameter& parameter(std::string_view key) const;
  /// The value as given, or null if the default holds.
  const Value& given(std::string_view key) const;
  /// The value as given, or else the default.
  const Value& get(std::string_view key) const;
  bool applies(std::string_view key) const;

  /// Null restores the default. Changing a choice drops the values that no longer apply.
  void set(std::string_view key, Value value);
  /// Applies a `KEY=VALUE` from the command line. A relative path in it starts from the working directory.
  void assign(std::string_view assignment);
  /// Adds a record with a fresh name to a list, and returns its path.
  std::string append(std::string_view list_path);
  void remove(std::string_view list_path, std::size_t index);
  /// Extends each parameter of kind `files` by those of another case. Returns whether the two had such a one.
  bool add_files_of(const Case& other);

  /// Visits each parameter that applies, other than groups and lists, with its given or default value.
  void for_each(const Visitor& visit) const;

  /// Unknown keys, wrong types and ranges, and missing values and files. Reads no data.
  std::vector<Problem> problems() const;
  /// Throws the `explain`ed problems as one InputError.
  void require_valid() const;
  /// "FILE:LINE: KEY: MESSAGE"
  std::string explain(const Problem& problem) const;

  /// The same case with every default written out, and the files that its patterns match.
  Case resolved() const;
  /// The same case without its faulty values, and without the records that hold or lack one.
  Case sound_part() const;
  /// The same case under another file name, with its paths still leading to the same data.
  Case moved_to(const std::filesystem::path& file) const;

 private:
  const Schema* schema_;
  std::filesystem::path file_;
  Value values_;
  Origins origins_;
};

/// Whether `value` of `parameter` is the name of a file, or stands for several.
bool names_file(const Parameter& parameter, const Value& value);

/// Throws an InputError for a syntax error, an unknown key or solver, or a newer format, but not for wrong values.
Case read_case(const std::filesystem::path& file, std::span<const Schema* const> schemas);

/// The case as TOML, with the comments that it was read with.
std::string case_text(const Case& the_case);

/// Replaces `the_case.file()` in one step.
void write_case(const Case& the_case);

}  // namespace fieldscope

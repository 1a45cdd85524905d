#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/value.h"

namespace fieldscope {

enum class ParameterKind {
  flag,
  integer,
  number,
  text,
  choice,   ///< text, one of `Parameter::choices`
  file,     ///< text, a path relative to the case file
  files,    ///< such a path, a pattern with * ? [], or a list of either
  point,    ///< [x, y]
  numbers,  ///< [a, b, ...], of `ParameterInfo::count` if that is set
  line,     ///< [[x, y], ...], or a file of points
  shape,    ///< [[x, y], ...], { centre = [x, y], radius = r }, { min = [x, y], max = [x, y] }, or a file of corners
  series,   ///< a constant, [[time, value], ...], or a table file
  formula,  ///< a number, or text that is a `Formula`
  group,    ///< a table of `Parameter::children`
  list,     ///< a list of such tables
};

/// A parameter applies only while its sibling `key`, a choice, has one of `values`.
struct Condition {
  std::string key;
  std::vector<std::string> values;
};

/// What a declaration says about a parameter, besides its key, type and default.
struct ParameterInfo {
  std::string label;
  std::string unit;
  std::string help;
  std::optional<double> above;
  std::optional<double> at_least;
  std::optional<double> at_most;
  std::string unset;                    ///< what leaving out an optional parameter means, such as "dry"
  std::string item;                     ///< of a list: what one record is called, such as "gauge"
  std::vector<std::string> extensions;  ///< of a file: the usual ones, without the dot
  std::size_t count = 0;                ///< of numbers: how many there must be, or zero for any
  Condition when;
  bool over_depth = false;       ///< of a series: it is a profile, and not over time
  bool headed_by_owner = false;  ///< of a series: its column has the name of its outermost group or record
  bool required = false;
  bool advanced = false;
  bool free_on_resume = false;  ///< may differ between a checkpoint and the run that resumes from it
};

struct Choice {
  std::string key;
  std::string label;
};

struct Parameter : ParameterInfo {
  std::string key;
  ParameterKind kind = ParameterKind::group;
  Value default_value;  ///< null if the parameter is required or optional
  std::vector<Choice> choices;
  std::vector<Parameter> children;

  const Parameter* child(std::string_view child_key) const;
  /// Whether the value may be the name of a file.
  bool takes_file() const;
  /// Whether `member` of this group or list applies, given the table that holds it.
  bool applies(const Parameter& member, const Value& table) const;

  /// What is wrong with `value`, or empty. Does not look into groups, lists or files.
  std::string fault(const Value& value) const;
  /// Reads what a user typed. Empty text gives null; what cannot be read stays text, for `fault` to explain.
  Value parse(std::string_view typed) const;
  /// The inverse of `parse`.
  std::string format(const Value& value) const;
};

/// All parameters of one solver.
struct Schema {
  std::string solver;
  Parameter root;
};

/// The schema as Markdown tables.
std::string reference_page(const Schema& schema);

}  // namespace fieldscope

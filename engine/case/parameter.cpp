#include "engine/case/parameter.h"

#include <algorithm>
#include <cmath>
#include <regex>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/case/toml.h"
#include "engine/io/formula.h"

namespace fieldscope {
namespace {

bool is_finite(const Value& value) { return value.is_number() && std::isfinite(value.number()); }

bool is_pair(const Value& value) {
  return value.is_list() && value.list().size() == 2 && std::ranges::all_of(value.list(), is_finite);
}

bool is_row_of_numbers(ParameterKind kind) { return kind == ParameterKind::point || kind == ParameterKind::numbers; }

bool is_pairs(const Value& value, std::size_t fewest) {
  return value.is_list() && value.list().size() >= fewest && std::ranges::all_of(value.list(), is_pair);
}

/// What was typed for a line, a shape or a series is a file's name, unless it is a broken list.
bool is_file_name(const Value& value) {
  return value.is_text() && !value.text().empty() && value.text().find_first_of("[{") != 0;
}

std::string range_fault(const Parameter& parameter, double number) {
  if (parameter.above && number <= *parameter.above) return fmt::format("must be above {}", *parameter.above);
  if (parameter.at_least && number < *parameter.at_least)
    return fmt::format("must be at least {}", *parameter.at_least);
  if (parameter.at_most && number > *parameter.at_most) return fmt::format("must be at most {}", *parameter.at_most);
  return {};
}

std::string numbers_fault(const Parameter& parameter, const Value& value) {
  const bool listed = value.is_list() && !value.list().empty() && std::ranges::all_of(value.list(), is_finite);
  if (!listed || (parameter.count > 0 && value.list().size() != parameter.count))
    return parameter.count > 0 ? fmt::format("must be a list of {} numbers", parameter.count)
                               : "must be a list of numbers, such as [-5, 0, 5]";
  for (const Value& number : value.list()) {
    if (std::string fault = range_fault(parameter, number.number()); !fault.empty()) return fault;
  }
  return {};
}

std::string choice_fault(const Parameter& parameter, const Value& value) {
  std::vector<std::string> keys;
  for (const Choice& choice : parameter.choices) {
    if (value == Value(choice.key)) return {};
    keys.push_back('"' + choice.key + '"');
  }
  return "must be one of " + joined(keys);
}

std::string line_fault(const Value& value) {
  return is_pairs(value, 2) || is_file_name(value) ? ""
                                                   : "must be two or more points [[x, y], ...], or a file of points";
}

std::string shape_fault(const Value& value) {
  if (is_pairs(value, 3) || is_file_name(value)) return {};
  if (value.is_table() && value.table().size() == 2) {
    if (is_pair(value["centre"]) && is_finite(value["radius"])) {
      return value["radius"].number() > 0 ? "" : "the radius must be above 0";
    }
    if (is_pair(value["min"]) && is_pair(value["max"])) return {};
  }
  return "must be three or more corners [[x, y], ...], { min = [x, y], max = [x, y] }, "
         "{ centre = [x, y], radius = r }, or a file of corners";
}

std::string files_fault(const Value& value) {
  const auto is_name = [](const Value& name) { return name.is_text() && !name.text().empty(); };
  if (is_name(value) || (value.is_list() && !value.list().empty() && std::ranges::all_of(value.list(), is_name)))
    return {};
  return R"(must be a file, a pattern such as "*.tif", or a list of them)";
}

std::string series_fault(const Value& value, bool over_depth) {
  const char* axis = over_depth ? "depth" : "time";
  if (is_finite(value) || is_file_name(value)) return {};
  if (!is_pairs(value, 1)) return fmt::format("must be a number, pairs [[{}, value], ...], or a table file", axis);
  const auto time = [](const Value& pair) { return pair.list().front().number(); };
  const auto unordered = std::ranges::adjacent_find(value.list(), std::greater_equal{}, time);
  return unordered == value.list().end()
             ? ""
             : fmt::format("the {}s must rise, but do not after {}", axis, time(*unordered));
}

std::string formula_fault(const Parameter& parameter, const Value& value) {
  if (is_finite(value)) return range_fault(parameter, value.number());
  if (!value.is_text()) return R"(must be a number, or a formula in quotes such as "1 + x / 0.01")";
  try {
    const Formula formula(value.text());
    return formula.is_constant() ? range_fault(parameter, formula({})) : "";
  } catch (const InputError& error) {
    return error.what();
  }
}

}  // namespace

const Parameter* Parameter::child(std::string_view child_key) const {
  const auto found = std::ranges::find(children, child_key, &Parameter::key);
  return found == children.end() ? nullptr : &*found;
}

bool Parameter::takes_file() const {
  using enum ParameterKind;
  return kind == file || kind == files || kind == line || kind == shape || kind == series;
}

bool Parameter::applies(const Parameter& member, const Value& table) const {
  if (member.when.key.empty()) return true;
  const Parameter& chooser = *child(member.when.key);
  const Value& chosen = table[chooser.key].is_null() ? chooser.default_value : table[chooser.key];
  return applies(chooser, table) && chosen.is_text() && std::ranges::count(member.when.values, chosen.text()) > 0;
}

std::string Parameter::fault(const Value& value) const {
  using enum ParameterKind;
  if (value.is_null()) return required ? "a value is needed" : "";
  switch (kind) {
    case flag: return value.is_flag() ? "" : "must be true or false";
    case integer:
      return value.is_integer() && std::abs(value.number()) < 2e9 ? range_fault(*this, value.number())
                                                                  : "must be a whole number";
    case number:
      return is_finite(value) ? range_fault(*this, value.number())
                              : "must be a number, written like 1.5 or 2e-3 without a unit";
    case text:
    case file:
      if (!value.is_text()) return "must be text in quotes";
      return value.text().empty() && (required || kind == file) ? "must not be empty" : "";
    case files: return files_fault(value);
    case choice: return choice_fault(*this, value);
    case point: return is_pair(value) ? "" : "must be a point [x, y]";
    case numbers: return numbers_fault(*this, value);
    case line: return line_fault(value);
    case shape: return shape_fault(value);
    case series: return series_fault(value, over_depth);
    case formula: return formula_fault(*this, value);
    case group: return value.is_table() ? "" : fmt::format("must be a table: write [{}]", key);
    case list:
      return value.is_list() && std::ranges::all_of(value.list(), &Value::is_table)
                 ? ""
                 : fmt::format("must be a list of tables: write double brackets, as in [[{}]]", key);
  }
  return {};
}

Value Parameter::parse(std::string_view typed) const {
  const std::string words(trimmed(typed));
  if (words.empty()) return {};
  if (kind == ParameterKind::text || kind == ParameterKind::file || kind == ParameterKind::choice) return words;
  if (kind == ParameterKind::files) {
    const std::optional<Value> names = parse_toml_value(words);
    return names && names->is_list() && fault(*names).empty() ? *names : words;  // a pattern may begin with [ too
  }
  if (const std::optional<double> number = parse_number(words))
    return kind == ParameterKind::numbers ? Value(Value::List{*number}) : *number;
  if (std::optional<Value> value = parse_toml_value(words)) return *std::move(value);
  // The outer brackets may be left out, and the commas between numbers too.
  std::string listed = words;
  if (is_row_of_numbers(kind) && !listed.contains(',')) listed = std::regex_replace(listed, std::regex(R"(\s+)"), ",");
  for (const std::string& completed : {"[" + listed + "]", "{" + listed + "}"}) {
    const std::optional<Value> value = parse_toml_value(completed);
    if (value && fault(*value).empty()) return *value;
  }
  return words;
}

std::string Parameter::format(const Value& value) const {
  if (value.is_null()) return {};
  if (is_row_of_numbers(kind) && fault(value).empty()) {
    std::vector<std::string> numbers;
    std::ranges::transform(value.list(), std::back_inserter(numbers),
                           [](const Value& number) { return toml_text(number); });
    return joined(numbers);
  }
  return value.is_text() ? value.text() : toml_text(value);
}

}  // namespace fieldscope

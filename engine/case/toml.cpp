#include "engine/case/toml.h"

#include <array>
#include <charconv>
#include <cmath>
#include <regex>
#include <vector>

#include <fmt/format.h>
#include <toml.hpp>

#include "engine/base/text.h"
#include "engine/case/path.h"
#include "engine/io/nesting.h"

namespace fieldscope {
namespace {

Value convert(const toml::ordered_value& node, const std::string& path, Case::Origins* origins) {
  if (origins != nullptr) {
    (*origins)[path] = {node.location().first_line_number(), {node.comments().begin(), node.comments().end()}};
  }
  if (node.is_boolean()) return node.as_boolean();
  if (node.is_integer()) return node.as_integer();
  if (node.is_floating()) return node.as_floating();
  if (node.is_string()) return node.as_string();
  if (node.is_array()) {
    Value::List list;
    for (const auto& item : node.as_array()) {
      list.push_back(convert(item, record_path(path, list.size()), item.is_table() ? origins : nullptr));
    }
    return list;
  }
  if (!node.is_table()) return toml::format(node);  // a date or a time
  Value::Table table;
  for (const auto& [key, member] : node.as_table())
    table.emplace_back(key, convert(member, member_path(path, key), origins));
  return table;
}

/// What to do about the slips that people usually make in a line.
std::string_view advice_for(const std::string& line) {
  static const std::array<std::pair<std::regex, std::string_view>, 8> slips{{
      {std::regex("“|”|„|‘|’"), "Use straight quotes."},
      {std::regex(R"(= *"[^"]*\\)"), "Write a path with /, or in single quotes."},
      {std::regex(R"(= *[-+]?\d+,\d)"), "Write decimals with a point, and lists in brackets."},
      {std::regex(R"([\d.][dD][-+]?\d)"), "Write an exponent with e."},
      {std::regex(R"([-+=\[, ]\.\d|\d\.([^\d\w]|[eE]|$))"), "Write a digit on both sides of a decimal point."},
      {std::regex(R"(= *[-+]?[\d.]+(e[-+]?\d+)? *[a-zA-Z])"), "Write a number without its unit."},
      {std::regex("= *(True|TRUE|False|FALSE)"), "Write true and false in lower case."},
      {std::regex("= *[a-zA-Z]"), "Put text in quotes."},
  }};
  const auto* found =
      std::ranges::find_if(slips, [&](const auto& slip) { return std::regex_search(line, slip.first); });
  return found == slips.end() ? "" : found->second;
}

auto parse(const std::string& text, const std::string& file) {
  if (is_nested_too_deeply(text)) throw InputError(file + ": brackets or keys are nested too deeply");
  return toml::try_parse<toml::ordered_type_config>(std::vector<unsigned char>(text.begin(), text.end()), file);
}

}  // namespace

Value parse_toml(const std::string& text, const std::string& file, Case::Origins& origins) {
  const auto parsed = parse(text, file);
  if (parsed.is_ok()) return convert(parsed.unwrap(), "", &origins);
  const toml::error_info& error = parsed.unwrap_err().front();
  std::string_view title = error.title();
  if (title.starts_with("toml::")) title.remove_prefix(title.find(": ") + 2);
  if (error.locations().empty()) throw InputError(fmt::format("{}: {}", file, title));
  const toml::source_location& place = error.locations().front().first;
  const std::string line(trimmed(place.lines().empty() ? std::string_view() : place.first_line()).substr(0, 200));
  throw InputError(std::string(trimmed(fmt::format("{}:{}: this is not valid TOML ({}):\n    {}\n{}", file,
                                                   place.first_line_number(), title, line, advice_for(line)))));
}

std::optional<Value> parse_toml_value(std::string_view text) {
  if (is_nested_too_deeply(text)) return {};
  const auto parsed = parse(fmt::format("value = {}\n", text), "");
  if (parsed.is_err() || parsed.unwrap().size() != 1) return {};
  return convert(parsed.unwrap().at("value"), "", nullptr);
}

std::string toml_text(const Value& value) {
  if (value.is_flag()) return value.flag() ? "true" : "false";
  // A modulus reads better as 2.1e+11.
  if (value.is_number() && std::abs(value.number()) >= 1e8 && std::fmod(value.number(), 1e4) == 0) {
    std::array<char, 32> text{};
    return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value.number()).ptr};
  }
  if (value.is_integer()) return fmt::format("{:.0f}", value.number());
  if (value.is_number()) return fmt::format("{}", value.number());
  if (value.is_text()) return toml::format(toml::ordered_value(value.text()));
  std::vector<std::string> parts;
  if (value.is_list()) {
    for (const Value& item : value.list()) parts.push_back(toml_text(item));
    return "[" + joined(parts) + "]";
  }
  for (const auto& [key, member] : value.table()) {
    const bool bare = !key.empty() && key.find_first_not_of("abcdefghijklmnopqrstuvwxyz_") == std::string::npos;
    parts.push_back((bare ? key : toml_text(key)) + " = " + toml_text(member));
  }
  return "{ " + joined(parts) + " }";
}

}  // namespace fieldscope

#include "engine/batch/sweep.h"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace fieldscope {
namespace {

constexpr std::size_t most_jobs = 10'000;

/// Commas within brackets belong to a value.
std::vector<std::string_view> items_of(std::string_view typed) {
  std::vector<std::string_view> items;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t i = 0; i <= typed.size(); ++i) {
    const char letter = i < typed.size() ? typed[i] : ',';
    if (std::string_view("([{").contains(letter)) ++depth;
    if (std::string_view(")]}").contains(letter)) --depth;
    if (letter != ',' || (depth > 0 && i < typed.size())) continue;
    std::string_view item = trimmed(typed.substr(start, i - start));
    if (item.size() >= 2 && item.starts_with('"') && item.ends_with('"')) item = item.substr(1, item.size() - 2);
    if (!item.empty()) items.push_back(item);
    start = i + 1;
  }
  return items;
}

/// Empty unless the item is numbers between colons.
std::vector<std::string> range_of(std::string_view item) {
  std::vector<double> numbers;
  for (const auto word : std::views::split(item, ':')) {
    const std::optional<double> number = parse_number(trimmed(std::string_view(word)));
    if (!number) return {};
    numbers.push_back(*number);
  }
  if (numbers.size() == 1) return {};
  const double steps = numbers.size() == 3 && numbers[2] != 0 ? (numbers[1] - numbers[0]) / numbers[2] : -1;
  if (steps < 0) throw InputError(fmt::format("'{}' is no range; write FROM:TO:STEP, as in 0.02:0.05:0.01", item));
  const double count = std::floor(steps + 1e-9) + 1;
  require_few_enough(count);
  std::vector<std::string> values(static_cast<std::size_t>(count));
  for (double step = 0; std::string& value : values) {
    const double number = numbers[0] + step++ * numbers[2];
    value = fmt::format("{:.12g}", std::abs(number) < 1e-9 * std::abs(numbers[2]) ? 0 : number);
  }
  return values;
}

Value value_of(const Parameter& parameter, std::string_view item) {
  Value value = parameter.parse(item);
  if (value.is_number() && item.size() > 1 && item[0] == '0' && std::isdigit(static_cast<unsigned char>(item[1])) != 0)
    throw InputError(fmt::format("'{}' seems to follow a decimal comma; write a point, as in 0.02", item));
  if (const std::string fault = parameter.fault(value); !fault.empty())
    throw InputError(fmt::format("'{}' {}", item, fault));
  return value;
}

/// A relative name stays relative, so that a project can be moved with its batches.
std::string as_the_case_names(const std::filesystem::path& name, const Case& the_case,
                              const std::filesystem::path& folder) {
  if (name.is_absolute()) return name;
  const std::filesystem::path file = absolute(folder / name);
  return (relative(file.parent_path(), the_case.file().parent_path()) / file.filename()).lexically_normal();
}

}  // namespace

void require_few_enough(double jobs) {
  if (jobs > most_jobs)
    throw InputError(fmt::format("that makes {:.6g} jobs, and a batch can have {}", jobs, format_count(most_jobs)));
}

Sweep parse_sweep(const Case& the_case, std::string_view key, std::string_view typed,
                  const std::filesystem::path& folder) {
  Sweep sweep{std::string(trimmed(key))};
  const Parameter& parameter = the_case.parameter(sweep.key);
  try {
    for (const std::string_view item : items_of(typed)) {
      const std::vector range = parameter.kind == ParameterKind::text ? std::vector<std::string>{} : range_of(item);
      for (const std::string& word : range.empty() ? std::vector{std::string(item)} : range) {
        Value value = value_of(parameter, word);
        if (value.is_text() && names_file(parameter, value)) value = as_the_case_names(value.text(), the_case, folder);
        if (!std::ranges::contains(sweep.values, value)) sweep.values.push_back(std::move(value));
      }
    }
    if (sweep.values.empty()) throw InputError("needs values, as in 1,2,5 or 1:5:0.5");
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", sweep.key, error.what()), sweep.key);
  }
  return sweep;
}

std::vector<Value::List> combinations_of(std::span<const Sweep> sweeps) {
  double count = 1;
  for (const Sweep& sweep : sweeps) count *= static_cast<double>(sweep.values.size());
  require_few_enough(count);
  std::vector<Value::List> combinations(static_cast<std::size_t>(count));
  for (std::size_t number = 0; Value::List& values : combinations) {
    for (std::size_t rest = number++; const Sweep& sweep : sweeps) {
      values.push_back(sweep.values[rest % sweep.values.size()]);
      rest /= sweep.values.size();
    }
  }
  return combinations;
}

}  // namespace fieldscope

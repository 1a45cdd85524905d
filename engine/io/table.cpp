#include "engine/io/table.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <regex>
#include <span>
#include <utility>

#include <cpl_string.h>
#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/io/table_layout.h"

namespace fieldscope {

Table::Table(const std::filesystem::path& file) : file_(file) {
  TableLayout layout = split_table(file);
  rows_ = std::move(layout.rows);
  for (const std::string& heading : layout.header)
    headings_.push_back(parse_heading(CPLString(heading).replaceAll("（", "(").replaceAll("）", ")")));
  columns_ = has_header() ? headings_.size() : rows_.cells_in(0);
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::size_t count = rows_.cells_in(row);
    if (count > columns_ || (count < columns_ && !layout.keeps_empty_cells)) {
      fail(fmt::format("this row has {} values, but the table has {} columns", count, columns_), row);
    }
  }
  decimal_marks_ = proven_marks();
}

std::string Table::proven_marks() const {
  std::atomic<bool> point = false;
  std::atomic<bool> comma = false;
  for_each_row([&](std::size_t row) {
    for (std::size_t column = 0; column < rows_.cells_in(row); ++column) {
      const char mark = proven_decimal_mark(text(row, column));
      if (mark == '.' && !point) point = true;
      if (mark == ',' && !comma) comma = true;
    }
  });
  return std::string(point ? "." : "") + (comma ? "," : "");
}

void Table::for_each_row(const std::function<void(std::size_t)>& visit) const {
  std::mutex mutex;
  std::map<std::int64_t, std::exception_ptr> errors;
  parallel_ranges(static_cast<std::int64_t>(rows()), TableRows::rows_in_a_block, [&](auto first, auto end) {
    try {
      for (auto row = first; row < end; ++row) visit(row);
    } catch (const InputError&) {
      const std::scoped_lock lock(mutex);
      errors[first] = std::current_exception();
    }
  });
  if (!errors.empty()) std::rethrow_exception(errors.begin()->second);
}

Table::Heading Table::parse_heading(std::string_view text) {
  const std::string heading = lower_case(text);
  if (const std::size_t bracket = heading.find_first_of("(["); bracket != std::string::npos) {
    const std::string_view unit = text.substr(bracket + 1, heading.find_first_of(")]", bracket) - bracket - 1);
    return {std::string(trimmed(heading.substr(0, bracket))), std::string(unit)};
  }
  constexpr std::size_t longest_unit = 40;
  for (std::size_t gap = heading.find_first_of("_ /", std::max(heading.size(), longest_unit) - longest_unit);
       gap != std::string::npos; gap = heading.find_first_of("_ /", gap + 1)) {
    const std::string rest(text.substr(gap + 1));
    if (is_also_a_word(rest)) return {heading, rest, true};
    if (is_known_unit(rest)) return {std::string(trimmed(heading.substr(0, gap))), rest};
  }
  return {heading, heading.size() > 1 && is_known_unit(text) ? std::string(text) : "",
          is_also_a_word(text)};  // such as "hours"
}

std::optional<std::size_t> Table::find(std::initializer_list<std::string_view> names) const {
  for (const std::string_view name : names) {
    const auto count = std::ranges::count(headings_, name, &Heading::name);
    if (count > 1) fail(fmt::format("{} columns are named '{}'", count, name));
    if (count == 1) return std::ranges::find(headings_, name, &Heading::name) - headings_.begin();
  }
  return {};
}

double Table::number(std::size_t row, std::size_t column) const {
  const std::string_view cell = text(row, column);
  if (cell.empty()) fail(fmt::format("column {} has no value", column + 1), row);
  const char mark = decimal_marks_.size() == 1 ? decimal_marks_.front() : proven_decimal_mark(cell);
  const std::optional<double> value = parse_with_mark(cell, mark == 0 ? '.' : mark);
  if (!value) fail(fmt::format("'{}' in column {} is not a number", cell, column + 1), row);
  if (mark == 0 && cell.find_first_of(decimal_marks_.empty() ? "," : ",.") != std::string::npos) {
    fail(doubt_about_mark(cell), row);
  }
  return *value;
}

bool Table::is_in(std::size_t column, std::string_view si_unit) const {
  return has_header() && fieldscope::unit_size(headings_[column].unit, si_unit);
}

double Table::unit_size(std::size_t column, std::string_view si_unit) const {
  if (si_unit.empty() || unit(column).empty()) return 1;
  const auto& [name, unit, may_be_a_word] = headings_[column];
  const std::optional<double> known = fieldscope::unit_size(unit, si_unit);
  if (!known && !may_be_a_word && unit != "-")
    fail(fmt::format("column {} is in '{}', which cannot be converted to {}", column + 1, unit, si_unit));
  if (may_be_a_word && is_in(column, "m") && known)
    fail(fmt::format("the heading '{}' may or may not mean inches; put the unit in brackets", name));
  return known.value_or(1);
}

std::vector<double> Table::numbers(std::size_t column, std::string_view si_unit) const {
  const double size = unit_size(column, si_unit);
  std::vector<double> values(rows());
  for_each_row([&](std::size_t row) { values[row] = number(row, column) * size; });
  return values;
}

void Table::fail(const std::string& message, std::optional<std::size_t> row) const {
  throw InputError(file_.string() + (row ? fmt::format(":{}", rows_.line_of(*row)) : "") + ": " + message);
}

std::optional<std::size_t> y_column(const Table& table) {
  return table.find({"y", "northing", "north", "lat", "latitude"});
}

namespace {

/// A spreadsheet's last row. The name alone proves nothing: a gauge may stand at an oil terminal called Total.
bool ends_in_its_sum(const std::vector<NamedPoint>& points) {
  if (points.size() < 2) return false;
  static const std::regex word(R"(\b(totals?|sum|summe|somme|suma|gesamt|ergebnis)\b)");
  const bool alone_unnamed = points.back().name == std::to_string(points.size()) && points.front().name != "1";
  if (!alone_unnamed && !std::regex_search(lower_case(points.back().name), word)) return false;
  Point sum;
  for (const NamedPoint& point : std::span(points).first(points.size() - 1)) sum = sum + point.position;
  return length(sum - points.back().position) <= (points.size() > 2 ? 1e-3 : 0) * length(sum);
}

}  // namespace

std::vector<NamedPoint> read_points(const std::filesystem::path& file) {
  const Table table(file);
  auto name = table.find({"name", "id", "station", "gauge", "label", "site"});
  auto x = table.find({"x", "easting", "east", "lon", "long", "longitude"});
  auto y = y_column(table);
  if (!x && table.find({"y"}) && table.find({"z"})) x = std::exchange(y, table.find({"z"}));  // a cross-section
  const bool text_first = !is_number(table.text(0, 0));
  if (!name && text_first) name = 0;
  if (!table.has_header() && table.columns() == (text_first ? 3 : 2)) {
    x = table.columns() - 2;
    y = table.columns() - 1;
  }
  if (!x || !y) table.fail("expected a header with the columns x and y, or lon and lat");

  const std::vector<double> xs = table.numbers(*x);
  const std::vector<double> ys = table.numbers(*y);
  std::vector<NamedPoint> points;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    const std::string_view given = name ? table.text(row, *name) : "";
    points.push_back({given.empty() ? std::to_string(row + 1) : std::string(given), {xs[row], ys[row]}});
  }
  if (ends_in_its_sum(points))
    table.fail(fmt::format("'{}' is the sum of the rows above, not a place; delete this row", points.back().name),
               table.rows() - 1);
  return points;
}

}  // namespace fieldscope

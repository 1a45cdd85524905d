#include "engine/io/series_table.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/io/table.h"
#include "engine/io/table_layout.h"

namespace fieldscope {
namespace {

/// What rises from row to row.
struct Abscissa {
  std::vector<double> values;
  std::vector<std::size_t> columns;
  std::string_view name = "time";  ///< or empty
};

bool is_clock(std::string_view cell) { return cell.contains(':') && !is_date(cell); }

/// The dates of a column, with the time of day and the zone from the columns after it, or the zone from a heading.
std::vector<std::string> date_texts(const Table& table, std::vector<std::size_t>& columns) {
  if (is_clock(table.text(0, columns.back() + 1))) columns.push_back(columns.back() + 1);
  std::string zone;
  for (const std::size_t column : columns) {
    // A heading may also give the format, as in "date (yyyy-mm-dd)".
    const std::string unit = lower_case(table.unit(column));
    if (!unit.empty() && !unit.contains("mm")) zone = " " + std::string(table.unit(column));
  }
  if (const auto zones = table.find({"tz", "tz_cd", "zone", "timezone", "time zone"})) columns.push_back(*zones);

  std::vector<std::string> texts(table.rows());
  for (std::size_t row = 0; row < table.rows(); ++row) {
    for (const std::size_t column : columns) texts[row] += std::string(table.text(row, column)) + " ";
    texts[row] = trimmed(texts[row]);
    const bool has_own_zone = is_date(texts[row]) && !is_date(texts[row] + " UTC");
    if (!has_own_zone) texts[row] += zone;
  }
  return texts;
}

/// The first date that can be read in one way only settles the order of day and month.
Abscissa dates_in(const Table& table, std::size_t column, std::optional<Date> start) {
  if (!start) table.fail("this table has dates, so the case needs the date at which it starts: time.start", 0);
  Abscissa times{.columns = {column}};
  const std::vector<std::string> texts = date_texts(table, times.columns);
  std::optional<DateOrder> order;
  for (std::size_t row = 0; row < texts.size() && !order; ++row) {
    const bool day_first = parse_date(texts[row], DateOrder::day_first).has_value();
    if (day_first != parse_date(texts[row], DateOrder::month_first).has_value())
      order = day_first ? DateOrder::day_first : DateOrder::month_first;
  }
  for (std::size_t row = 0; row < texts.size(); ++row) {
    std::optional<Date> date;
    try {
      if (order) date = parse_date(texts[row], *order);
      if (!order || !is_date(texts[row])) date = read_date(texts[row]);
    } catch (const InputError& error) {
      table.fail(error.what(), row);
    }
    if (!date) table.fail(fmt::format("'{}' has day and month in another order than the rows above", texts[row]), row);
    times.values.push_back(date->seconds - start->seconds);
  }
  return times;
}

/// Those count days from 1899-12-30.
bool are_spreadsheet_dates(const std::vector<double>& times, Date start) {
  const double today = 25'569 + start.seconds / 86'400;
  return std::ranges::all_of(times, [&](double time) { return std::abs(time - today) < 3650; });
}

Abscissa abscissa_of(const Table& table, std::optional<Date> start) {
  const auto named = table.find({"time", "t", "seconds", "minutes", "hours", "days", "cycles"});
  if (!named || !is_number(table.text(0, *named))) {
    for (std::size_t column = 0; column < table.columns(); ++column) {
      if (is_date(table.text(0, column))) return dates_in(table, column, start);
    }
  }
  const std::size_t column = named.value_or(0);
  std::string_view unit = "s";
  for (const std::string_view other : {"cycles", "Pa√m", "eV"}) {
    if (table.is_in(column, other)) unit = other;
  }
  std::vector<double> values = table.numbers(column, unit);
  if (start && table.unit(column).empty() && are_spreadsheet_dates(values, *start))
    table.fail("the times look like a spreadsheet's day numbers; save them as dates, or head them 'time (s)'", 0);
  return {std::move(values), {column}, unit == "s" ? "time" : ""};
}

/// The headings that data centres give to some quantities, with the preferred one first.
const std::map<std::string_view, std::vector<std::string_view>> usual_headings{
    {"level", {"water level", "water_level", "verified", "preliminary", "predicted", "prediction"}},
    {"discharge", {"flow", "q"}},
    {"salinity", {"sal", "psal", "salt"}},
    {"temperature", {"temp", "water temperature"}},
    {"wind_speed", {"wind speed", "speed", "wspd"}},
    {"wind_direction", {"wind direction", "wind dir", "direction", "dir", "wdir"}},
    {"wind_east", {"u10", "u", "east"}},
    {"wind_north", {"v10", "v", "north"}},
    {"pressure", {"air pressure", "air_pressure", "baro", "pres", "msl"}}};

std::vector<std::string_view> headings_for(std::string_view quantity) {
  std::vector headings{quantity};
  if (const auto found = usual_headings.find(quantity); found != usual_headings.end())
    headings.insert(headings.end(), found->second.begin(), found->second.end());
  return headings;
}

/// One table often serves both keys of a wind, and must not give both the same column.
bool heads_another_quantity(std::string_view heading, std::string_view quantity) {
  return quantity.starts_with("wind_") && std::ranges::any_of(usual_headings, [&](const auto& other) {
           return other.first != quantity && std::ranges::count(headings_for(other.first), heading) > 0;
         });
}

/// Columns without a number are passed over: NOAA gives the wind's direction twice, and leaves unverified levels empty.
std::size_t value_column(const Table& table, const Abscissa& abscissa, std::string_view quantity) {
  std::vector<std::size_t> others;
  for (std::size_t column = 0; column < table.columns(); ++column) {
    if (std::ranges::count(abscissa.columns, column) == 0) others.push_back(column);
  }
  if (others.size() == 1 && !(table.has_header() && heads_another_quantity(table.name(others.front()), quantity)))
    return others.front();
  std::erase_if(others, [&](std::size_t column) {
    return !table.has_header() ||
           std::ranges::none_of(std::views::iota(std::size_t{0}, table.rows()),
                                [&](std::size_t row) { return is_number(table.text(row, column)); });
  });
  for (const std::string_view heading : headings_for(quantity)) {
    const auto is_it = [&](std::size_t column) { return table.name(column) == heading; };
    const auto count = std::ranges::count_if(others, is_it);
    if (count > 1) table.fail(fmt::format("{} columns are named '{}'", count, heading));
    if (count == 1) return *std::ranges::find_if(others, is_it);
  }
  table.fail(fmt::format("expected a {} and a value, but found {} columns, and none of numbers headed '{}'",
                         abscissa.name.empty() ? "first column" : abscissa.name, table.columns(), quantity));
}

bool is_blank(std::string_view cell) {
  return std::ranges::count(std::array{"", "-", "nan", "na", "n/a", "#n/a", "null"}, lower_case(cell)) > 0;
}

bool marks_a_gap(double value) {
  return std::ranges::count(std::array{-999.0, -999.9, -9999.0, -99999.0, 9999.0, 99999.0}, value) > 0;
}

Series series_in(const Table& table, const Abscissa& abscissa, std::string_view si_unit, std::string_view quantity,
                 Gaps gaps) {
  const std::size_t column = value_column(table, abscissa, quantity);
  const double size = table.unit_size(column, si_unit);
  Series series;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    if (row > 0 && abscissa.values[row] <= abscissa.values[row - 1]) {
      table.fail(abscissa.name == "time" ? "the time must be later than in the row above"
                                         : fmt::format("the {} must rise from row to row",
                                                       abscissa.name.empty() ? "first column" : abscissa.name),
                 row);
    }
    if (gaps == Gaps::skip && is_blank(table.text(row, column))) continue;
    const double value = table.number(row, column);
    if (marks_a_gap(value) && gaps == Gaps::refuse)
      table.fail(fmt::format("{} looks like the mark of a missing value; remove the row", value), row);
    if (!marks_a_gap(value)) series.push_back({abscissa.values[row], value * size});
  }
  return series;
}

}  // namespace

Series read_series(const std::filesystem::path& file, std::string_view si_unit, std::string_view quantity,
                   std::optional<Date> start, Gaps gaps) {
  const Table table(file);
  return series_in(table, abscissa_of(table, start), si_unit, quantity, gaps);
}

Series read_profile(const std::filesystem::path& file, std::string_view quantity) {
  const Table table(file);
  const std::optional<std::size_t> depths = table.has_header() ? table.find({"depth"}) : 0;
  if (!depths) table.fail("a profile needs a column headed 'depth', in metres below the surface");
  return series_in(table, {table.numbers(*depths, "m"), {*depths}, "depth"}, {}, quantity, Gaps::refuse);
}

}  // namespace fieldscope

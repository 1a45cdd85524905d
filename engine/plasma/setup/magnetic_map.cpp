#include "engine/plasma/setup/magnetic_map.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <regex>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "engine/io/table.h"

namespace fieldscope::plasma {
namespace {

/// Rising, and each once, however they were rounded.
std::vector<double> grid_lines(std::vector<double> places) {
  std::ranges::sort(places);
  const double slack = 1e-7 * (places.back() - places.front());
  places.erase(std::ranges::unique(places, [&](double a, double b) { return std::abs(b - a) <= slack; }).begin(),
               places.end());
  return places;
}

/// The line at or before a place, and the way to the next.
std::pair<std::size_t, double> locate(const std::vector<double>& lines, double place) {
  const std::size_t after = std::ranges::upper_bound(lines, place) - lines.begin();
  if (after == 0 || after == lines.size()) return {after == 0 ? 0 : after - 1, 0};
  return {after - 1, (place - lines[after - 1]) / (lines[after] - lines[after - 1])};
}

/// Of x, y, Bx, By and Bz.
using MapColumns = std::array<std::optional<std::size_t>, 5>;

MapColumns find_columns(const Table& table) {
  static const std::regex decoration(R"(^.*\.|[^a-z])");  // as in "mf.Bx", "B_y" or "% x"
  static const std::regex wanted("(x|y|bx|by|bz)(t|mt|g|gs|kg)?");
  static const std::regex magnitude("b(norm|mag|mod|abs|tot|total)?(t|mt|g|gs|kg)?");
  constexpr std::array names{"x", "y", "bx", "by", "bz"};
  MapColumns columns;
  for (std::size_t column = 0; table.has_header() && column < table.columns(); ++column) {
    const std::string name = std::regex_replace(table.name(column).substr(0, 200), decoration, "");
    if (std::smatch parts; std::regex_match(name, parts, wanted)) {
      if (std::exchange(columns.at(std::ranges::find(names, parts.str(1)) - names.begin()), column))
        table.fail("two columns are named " + parts.str(1));
    } else if (name.starts_with('b') && !std::regex_match(name, magnitude)) {
      table.fail(fmt::format(
          "'{}' is none of Bx, By and Bz; rename or remove it. The plane is x and y, and z points out of it",
          table.name(column)));
    }
  }
  if ((!columns[0] && !columns[1]) || (!columns[2] && !columns[3] && !columns[4]))
    table.fail("expected a header with x or y, and with any of Bx, By and Bz");
  for (const auto& [alike, unit] : {std::pair{std::span(columns).first(2), "m"}, {std::span(columns).last(3), "T"}}) {
    std::set<bool> has_unit;
    for (const std::optional<std::size_t> column : alike) {
      if (column) has_unit.insert(table.is_in(*column, unit));
    }
    if (has_unit.size() > 1)
      table.fail(fmt::format("give a unit such as ({}) to all columns of a kind, or to none", unit));
  }
  return columns;
}

}  // namespace

MagneticMap::MagneticMap(const std::filesystem::path& file) {
  const Table table(file);
  const auto numbers = [&](std::optional<std::size_t> column, std::string_view unit) {
    return column ? table.numbers(*column, unit) : std::vector<double>(table.rows());
  };
  const MapColumns columns = find_columns(table);
  const std::vector x = numbers(columns[0], "m");
  const std::vector y = numbers(columns[1], "m");
  const std::array field{numbers(columns[2], "T"), numbers(columns[3], "T"), numbers(columns[4], "T")};
  xs_ = grid_lines(x);
  ys_ = grid_lines(y);
  if (xs_.size() * ys_.size() > table.rows())
    table.fail(fmt::format("its {} rows do not fill a grid of {} by {} places; export the field on a regular grid",
                           table.rows(), xs_.size(), ys_.size()));
  values_.assign(xs_.size() * ys_.size(), {NAN});
  for (std::size_t row = 0; row < table.rows(); ++row) {
    Point3& value = values_[locate(ys_, y[row]).first * xs_.size() + locate(xs_, x[row]).first];
    if (!std::isnan(value.x)) table.fail("an earlier row has the same place", row);
    value = {field[0][row], field[1][row], field[2][row]};
  }
}

Box MagneticMap::bounds() const {
  Box box{{xs_.front(), ys_.front()}, {xs_.back(), ys_.back()}};
  const double far = INFINITY;
  if (xs_.size() == 1) box = {{-far, box.min.y}, {far, box.max.y}};
  if (ys_.size() == 1) box = {{box.min.x, -far}, {box.max.x, far}};
  return box;
}

Point3 MagneticMap::at(Point point) const {
  const std::pair along_x = locate(xs_, point.x);
  const auto [row, up] = locate(ys_, point.y);
  const double across = along_x.second;
  const auto in_row = [&](std::size_t which) {
    const Point3* left = &values_[which * xs_.size() + along_x.first];
    return across > 0 ? left[0] * (1 - across) + left[1] * across : left[0];
  };
  return up > 0 ? in_row(row) * (1 - up) + in_row(row + 1) * up : in_row(row);
}

}  // namespace fieldscope::plasma

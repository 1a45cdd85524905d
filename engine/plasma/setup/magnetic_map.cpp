#include "engine/plasma/setup/magnetic_map.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>

#include "engine/io/table.h"

namespace fieldscope::plasma {
namespace {

/// Rising, and each once, however they were rounded.
std::vector<double> grid_lines(std::vector<double> places) {
  std::ranges::sort(places);
  const double slack = 1e-7 * (places.back() - places.front());
  places.erase(std::unique(places.begin(), places.end(), [&](double a, double b) { return b - a <= slack; }),
               places.end());
  return places;
}

/// The line at or before a place, and the way to the next.
std::pair<std::size_t, double> locate(const std::vector<double>& lines, double place) {
  const std::size_t after = std::ranges::upper_bound(lines, place) - lines.begin();
  if (after == 0 || after == lines.size()) return {after == 0 ? 0 : after - 1, 0};
  return {after - 1, (place - lines[after - 1]) / (lines[after] - lines[after - 1])};
}

std::optional<std::size_t> find_component(const Table& table, char axis) {
  for (const char* unit : {"", "_t", "_mt", "_g", "_kg", " t", " mt", " g"}) {
    if (const std::optional column = table.find({fmt::format("b{}{}", axis, unit), fmt::format("b_{}{}", axis, unit)}))
      return column;
  }
  return {};
}

}  // namespace

MagneticMap::MagneticMap(const std::filesystem::path& file) {
  const Table table(file);
  const auto numbers = [&](std::optional<std::size_t> column, std::string_view unit) {
    return column ? table.numbers(*column, unit) : std::vector<double>(table.rows());
  };
  const std::array places{table.find({"x"}), table.find({"y"})};
  const std::array components{find_component(table, 'x'), find_component(table, 'y'), find_component(table, 'z')};
  const auto found = [](const auto& columns) {
    return static_cast<std::size_t>(std::ranges::count_if(columns, &std::optional<std::size_t>::has_value));
  };
  if (found(places) == 0 || found(components) == 0)
    table.fail("expected a header with x or y, and with any of Bx, By and Bz");

  const std::vector x = numbers(places[0], "m");
  const std::vector y = numbers(places[1], "m");
  const std::array field{numbers(components[0], "T"), numbers(components[1], "T"), numbers(components[2], "T")};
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
  const auto span = [](const std::vector<double>& lines) {
    return lines.size() > 1 ? Point{lines.front(), lines.back()} : Point{-INFINITY, INFINITY};
  };
  return {{span(xs_).x, span(ys_).x}, {span(xs_).y, span(ys_).y}};
}

Point3 MagneticMap::at(Point point) const {
  const auto [column, across] = locate(xs_, point.x);
  const auto [row, up] = locate(ys_, point.y);
  const auto in_row = [&](std::size_t which) {
    const Point3* left = &values_[which * xs_.size() + column];
    return across > 0 ? left[0] * (1 - across) + left[1] * across : left[0];
  };
  return up > 0 ? in_row(row) * (1 - up) + in_row(row + 1) * up : in_row(row);
}

}  // namespace fieldscope::plasma

#include "engine/io/netcdf_grid.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <regex>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/units.h"

namespace fieldscope {
namespace {

double place_on(const std::vector<double>& axis, double value) {
  const auto above = std::upper_bound(axis.begin() + 1, axis.end() - 1, value);
  const double share = std::clamp((value - above[-1]) / (above[0] - above[-1]), 0.0, 1.0);
  return static_cast<double>(above - axis.begin() - 1) + share;
}

/// Moves longitudes by whole turns to lie about `centre`. Those that go round the earth are repeated on either side.
void turn_towards(double centre, std::vector<double>& degrees, std::vector<std::size_t>& indices) {
  const double step = degrees[1] - degrees[0];
  const double shift = 360 * std::round((centre - (degrees.front() + degrees.back()) / 2) / 360);
  for (double& longitude : degrees) longitude += shift;
  if (degrees.back() - degrees.front() < 360 - 1.5 * step) return;
  const auto once = std::ranges::lower_bound(degrees, degrees.front() + 360 - step / 2) - degrees.begin();
  std::vector<double> repeated;
  std::vector<std::size_t> sources;
  for (const double turn : {-360, 0, 360}) {
    for (std::ptrdiff_t i = 0; i < once; ++i) {
      repeated.push_back(degrees[i] + turn);
      sources.push_back(indices[i]);
    }
  }
  degrees = std::move(repeated);
  indices = std::move(sources);
}

}  // namespace

Point Graticule::place_of(Point degrees) const {
  return {place_on(longitudes, degrees.x), place_on(latitudes, degrees.y)};
}

NetcdfGrid::NetcdfGrid(const NetcdfReader& file, std::string variable, const Box& region, int margin,
                       std::string_view suffix)
    : file_(file),
      variable_(std::move(variable)),
      dimensions_(file.dimensions(variable_)),
      columns_(find_axis("longitude", suffix)),
      rows_(find_axis("latitude", suffix)) {
  if (columns_.dimension == rows_.dimension) fail("is not on a grid of longitudes and latitudes");
  turn_towards(region.centre().x, columns_.degrees, columns_.indices);
  crop(columns_, region.min.x, region.max.x, margin, "longitudes");
  crop(rows_, region.min.y, region.max.y, margin, "latitudes");
  nodes_ = {columns_.degrees, rows_.degrees};
}

bool NetcdfGrid::shares_dimensions(const std::string& other) const {
  return std::ranges::all_of(file_.dimensions(other),
                             [&](const std::string& name) { return std::ranges::count(dimensions_, name) > 0; });
}

NetcdfGrid::Axis NetcdfGrid::find_axis(std::string_view name, std::string_view suffix) const {
  const std::string brief(name.substr(0, 3));
  std::string best;
  for (const std::string& candidate : file_.variables()) {
    const std::string lower = lower_case(candidate);
    const bool named = lower == name || lower == brief || lower == brief + std::string(suffix) ||
                       file_.attribute(candidate, "standard_name") == name;
    const bool in_its_unit = file_.attribute(candidate, "units").ends_with(name == "longitude" ? "_east" : "_north");
    if ((named || in_its_unit) && shares_dimensions(candidate) && !file_.dimensions(candidate).empty() &&
        (best.empty() || lower == brief + std::string(suffix)))
      best = candidate;
  }
  if (best.empty()) fail(fmt::format("has no {}s", name));
  return axis_from(best);
}

/// A coordinate of two dimensions must be constant along one of them.
NetcdfGrid::Axis NetcdfGrid::axis_from(const std::string& coordinate) const {
  const std::vector<std::string> shape = file_.dimensions(coordinate);
  const std::vector<double> values = file_.reals(coordinate);
  const std::size_t width = file_.length(shape.back());
  if (values.size() < 2) fail(fmt::format("needs at least two values of '{}'", coordinate));
  const bool along_last = shape.size() == 1 || values[0] != values[1];
  Axis axis{along_last ? shape.back() : shape.front()};
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t index = along_last ? i % width : i / width;
    if (index == axis.degrees.size()) axis.degrees.push_back(values[i]);
    if (std::abs(values[i] - axis.degrees[index]) > 1e-4)
      fail("is on a curved grid; interpolate it to a regular one of longitudes and latitudes");
  }
  for (std::size_t i = 1; i < axis.degrees.size(); ++i)
    axis.degrees[i] -= 360 * std::round((axis.degrees[i] - axis.degrees[i - 1]) / 360);
  axis.indices.resize(axis.degrees.size());
  std::ranges::iota(axis.indices, 0);
  if (axis.degrees.front() > axis.degrees.back()) {
    std::ranges::reverse(axis.degrees);
    std::ranges::reverse(axis.indices);
  }
  if (axis.degrees.size() < 2 ||
      std::ranges::adjacent_find(axis.degrees, std::not_fn(std::less{})) != axis.degrees.end())
    fail(fmt::format("has values of '{}' that neither rise nor fall throughout", coordinate));
  return axis;
}

/// The region may reach half a step beyond the outer nodes.
void NetcdfGrid::crop(Axis& axis, double low, double high, int margin, const char* name) const {
  const std::vector<double>& all = axis.degrees;
  const double slack = (all[1] - all[0]) / 2;
  if (low < all.front() - slack || high > all.back() + slack) {
    fail(fmt::format("covers {} {:.6g} to {:.6g}, but is needed from {:.6g} to {:.6g}", name, all.front(), all.back(),
                     low, high));
  }
  const auto first = std::max(static_cast<std::ptrdiff_t>(place_on(all, low)) - margin, std::ptrdiff_t{0});
  const auto end = std::min(static_cast<std::ptrdiff_t>(place_on(all, high)) + 2 + margin, std::ssize(all));
  axis.degrees = {all.begin() + first, all.begin() + end};
  axis.indices = {axis.indices.begin() + first, axis.indices.begin() + end};
}

std::vector<double> NetcdfGrid::read(const Layer& layer) const {
  std::vector<std::size_t> start;
  std::vector<std::size_t> count;
  for (const std::string& dimension : dimensions_) {
    if (dimension == columns_.dimension || dimension == rows_.dimension) {
      const auto [low, high] = std::ranges::minmax((dimension == rows_.dimension ? rows_ : columns_).indices);
      start.push_back(low);
      count.push_back(high - low + 1);
      continue;
    }
    if (!layer.contains(dimension) && file_.length(dimension) != 1)
      fail(fmt::format("has {} values along '{}'; keep one of them", file_.length(dimension), dimension));
    start.push_back(layer.contains(dimension) ? layer.at(dimension) : 0);
    count.push_back(1);
  }
  const std::vector<double> block = file_.block(variable_, start, count);
  const auto x = std::ranges::find(dimensions_, columns_.dimension) - dimensions_.begin();
  const auto y = std::ranges::find(dimensions_, rows_.dimension) - dimensions_.begin();
  const std::size_t column_stride = x < y ? count[y] : 1;
  const std::size_t row_stride = x < y ? 1 : count[x];
  std::vector<double> values;
  for (const std::size_t row : rows_.indices) {
    for (const std::size_t column : columns_.indices)
      values.push_back(block[(row - start[y]) * row_stride + (column - start[x]) * column_stride]);
  }
  return values;
}

double NetcdfGrid::unit_size(std::string_view si_unit) const {
  const std::string unit = file_.attribute(variable_, "units");
  if (unit.empty()) fail("has no attribute 'units'");
  const std::optional<double> size = fieldscope::unit_size(unit, si_unit);
  if (!size) fail(fmt::format("is in '{}', which cannot be converted to {}", unit, si_unit));
  return *size;
}

NetcdfGrid::TimeAxis NetcdfGrid::times() const {
  static const std::regex form(R"((\w{1,20}) {1,9}since {1,9}(\d{1,4})(-.{1,60}))", std::regex::icase);
  std::string name;
  std::size_t best = 0;
  for (const std::string& candidate : file_.variables()) {
    const std::size_t rank = file_.dimensions(candidate).size();
    if (rank > 1 || !shares_dimensions(candidate) || !std::regex_match(file_.attribute(candidate, "units"), form))
      continue;
    // A forecast also holds the time at which it was made.
    const std::size_t merit = 1 + 2 * rank + (file_.attribute(candidate, "standard_name") != "forecast_reference_time");
    if (merit > best) std::tie(name, best) = std::pair(candidate, merit);
  }
  if (name.empty()) fail("has no times with a unit like 'hours since 1900-01-01'");

  const std::string calendar = lower_case(file_.attribute(name, "calendar"));
  const bool is_julian_of_old = calendar.empty() || calendar == "standard" || calendar == "gregorian";
  if (!is_julian_of_old && calendar != "proleptic_gregorian")
    fail(fmt::format("has the calendar '{}', not the real one", calendar));
  const std::string unit = file_.attribute(name, "units");
  std::smatch parts;
  std::regex_match(unit, parts, form);
  const std::optional<double> size = fieldscope::unit_size(parts.str(1), "s");
  std::optional<Date> epoch = parse_date(fmt::format("{:0>4}{}", parts.str(2), parts.str(3)), DateOrder::day_first);
  if (!size || !epoch) fail(fmt::format("has times in '{}', which cannot be read", unit));
  if (const int year = std::stoi(parts.str(2)); year <= 1582 && is_julian_of_old) {
    const int days_behind = (year - 1) / 100 - (year - 1) / 400 - 2;
    epoch->seconds += 86400.0 * days_behind;
  }

  TimeAxis axis;
  for (const std::string& dimension : file_.dimensions(name)) axis.dimension = dimension;
  for (const double value : file_.reals(name)) axis.dates.push_back({std::round(epoch->seconds + value * *size)});
  return axis;
}

void NetcdfGrid::fail(const std::string& message) const {
  throw InputError(fmt::format("{}: '{}' {}", file_.path().string(), variable_, message));
}

}  // namespace fieldscope

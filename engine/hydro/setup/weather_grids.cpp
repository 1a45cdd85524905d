#include "engine/hydro/setup/weather_grids.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/base/errors.h"
#include "engine/base/parallel.h"
#include "engine/base/text.h"
#include "engine/hydro/setup/weather_series.h"
#include "engine/io/netcdf_grid.h"

namespace fieldscope::hydro {
namespace {

constexpr double metres_per_degree = 6'371'000 * degree;

/// A time of a variable, not yet read.
struct Slice {
  const NetcdfGrid* grid;
  NetcdfGrid::Layer layer;
};

struct Quantity {
  const char* label;
  const char* unit;
  std::vector<std::string_view> names;  ///< in lower case: those of ERA5, GFS and others, and last CF's standard name
  std::map<double, Slice> slices;       ///< by time

  std::optional<std::string> variable_in(const NetcdfReader& file) const {
    const std::vector<std::string> variables = file.variables();
    for (const std::string_view name : names) {
      for (const std::string& variable : variables) {
        if (lower_case(variable) == name || file.attribute(variable, "standard_name") == name) return variable;
      }
    }
    return {};
  }

  /// Empty if no file has the quantity.
  std::vector<double> read(double time, Date start) const {
    if (slices.empty()) return {};
    const std::string date = format_date({start.seconds + time});
    if (!slices.contains(time))
      throw InputError(fmt::format("the files have other variables for {}, but no {}", date, label));
    const auto& [grid, layer] = slices.at(time);
    const double size = grid->unit_size(unit);
    std::vector<double> values = grid->read(layer);
    for (double& value : values) {
      if (std::isnan(value)) grid->fail(fmt::format("has missing values about the mesh at {}", date));
      value *= size;
    }
    return values;
  }
};

/// GFS holds the wind at several heights.
NetcdfGrid::Layer at_ten_metres(const NetcdfReader& file, const std::string& variable) {
  NetcdfGrid::Layer layer;
  for (const std::string& dimension : file.dimensions(variable)) {
    if (!dimension.starts_with("height")) continue;
    const std::vector<double> heights = file.reals(dimension);
    if (const auto found = std::ranges::find(heights, 10); found != heights.end())
      layer[dimension] = found - heights.begin();
  }
  return layer;
}

/// Towards east and north, by central differences.
Point gradient_at(const Graticule& nodes, const std::vector<double>& values, std::size_t node) {
  const std::size_t columns = nodes.longitudes.size();
  const std::size_t west = node % columns == 0 ? node : node - 1;
  const std::size_t east = (node + 1) % columns == 0 ? node : node + 1;
  const std::size_t south = node < columns ? node : node - columns;
  const std::size_t north = node + columns < values.size() ? node + columns : node;
  const double narrowing = std::max(std::cos(nodes.node(node).y * degree), 1e-6);
  return Point{(values[east] - values[west]) / ((nodes.node(east).x - nodes.node(west).x) * narrowing),
               (values[north] - values[south]) / (nodes.node(north).y - nodes.node(south).y)} *
         (1 / metres_per_degree);
}

class WeatherFiles {
 public:
  WeatherFiles(std::span<const std::filesystem::path> files, const Box& region, Date start) : start_(start) {
    for (const std::filesystem::path& file : files) survey(files_.emplace_back(file), region);
    if (east_.slices.empty() != north_.slices.empty())
      throw InputError("the files have only one component of the wind");
  }

  const Graticule& nodes() const { return grids_.front().nodes(); }

  /// From the last that is not after the start, to the first that is not before the end.
  std::vector<double> times_until(double end_time) const {
    std::vector<double> times;
    for (const Quantity* quantity : {&east_, &north_, &pressure_}) {
      for (const auto& [time, slice] : quantity->slices) times.push_back(time);
    }
    std::ranges::sort(times);
    times.erase(std::ranges::unique(times).begin(), times.end());
    if (times.empty()) throw InputError("the files hold no times");
    if (times.size() > 1 && (times.back() <= 0 || times.front() >= end_time)) {
      throw InputError(fmt::format("the files cover {} to {}, which is outside the run",
                                   format_date({start_.seconds + times.front()}),
                                   format_date({start_.seconds + times.back()})));
    }
    return {std::upper_bound(times.begin() + 1, times.end(), 0.0) - 1,
            std::lower_bound(times.begin(), times.end() - 1, end_time) + 1};
  }

  void append_air(double time, const std::vector<Point>& north, std::vector<Air>& all) const {
    const std::vector<double> u = east_.read(time, start_);
    const std::vector<double> v = north_.read(time, start_);
    const std::vector<double> pressure = pressure_.read(time, start_);
    for (std::size_t node = 0; node < north.size(); ++node) {
      const auto turned = [&](Point vector) {
        const Point on_plane = along_axes(vector, north[node]);
        return Vector2<float>{static_cast<float>(on_plane.x), static_cast<float>(on_plane.y)};
      };
      Air& air = all.emplace_back();
      if (!u.empty()) air.wind = turned({u[node], v[node]});
      if (pressure.empty()) continue;
      air.pressure_gradient = turned(gradient_at(nodes(), pressure, node));
      air.pressure = pressure_anomaly(pressure[node]);
    }
  }

 private:
  void survey(const NetcdfReader& file, const Box& region) {
    const std::size_t before = grids_.size();
    for (Quantity* quantity : {&east_, &north_, &pressure_}) {
      const std::optional<std::string> variable = quantity->variable_in(file);
      if (!variable) continue;
      const NetcdfGrid& grid = grids_.emplace_back(file, *variable, region, 1);
      if (grid.nodes() != nodes()) grid.fail("is not on the grid of the other variables");
      const NetcdfGrid::TimeAxis axis = grid.times();
      NetcdfGrid::Layer layer = at_ten_metres(file, *variable);
      for (std::size_t index = 0; index < axis.dates.size(); ++index) {
        layer[axis.dimension] = index;
        quantity->slices[axis.dates[index].seconds - start_.seconds] = {&grid, layer};
      }
    }
    if (grids_.size() == before) {
      throw InputError(file.path().string() +
                       " has no wind at 10 m (u10, v10) and no pressure at sea level (msl), by these or CF's names");
    }
  }

  Date start_;
  std::deque<NetcdfReader> files_;
  std::deque<NetcdfGrid> grids_;
  Quantity east_{"eastward wind",
                 "m/s",
                 {"u10", "10u", "u10m", "ugrd10m", "ugrd_10maboveground", "u-component_of_wind_height_above_ground",
                  "uas", "uwnd", "uwind", "eastward_wind"}};
  Quantity north_{"northward wind",
                  "m/s",
                  {"v10", "10v", "v10m", "vgrd10m", "vgrd_10maboveground", "v-component_of_wind_height_above_ground",
                   "vas", "vwnd", "vwind", "northward_wind"}};
  Quantity pressure_{"pressure",
                     "Pa",
                     {"msl", "mslp", "slp", "psl", "prmsl", "prmslmsl", "prmsl_meansealevel",
                      "pressure_reduced_to_msl_msl", "air_pressure_at_sea_level", "air_pressure_at_mean_sea_level"}};
};

}  // namespace

Weather gridded_weather(std::span<const std::filesystem::path> files, const Mesh& mesh, const Geography& geography,
                        Date start, double end_time) {
  std::vector<Point> places(mesh.cells.size());
  parallel_for(places.size(),
               [&](std::size_t cell) { places[cell] = geography.degrees_at(mesh.centroid(mesh.cells[cell])); });
  const WeatherFiles source(files, bounds_of(places), start);
  const Graticule& nodes = source.nodes();
  parallel_for(places.size(), [&](std::size_t cell) { places[cell] = nodes.place_of(places[cell]); });

  std::vector<Point> degrees(nodes.size());
  for (std::size_t node = 0; node < nodes.size(); ++node) degrees[node] = nodes.node(node);
  const std::vector<Point> north = geography.north_at(std::move(degrees));
  Weather weather{.times = source.times_until(end_time),
                  .columns = static_cast<int>(nodes.longitudes.size()),
                  .rows = static_cast<int>(nodes.latitudes.size()),
                  .places = std::move(places)};
  for (const double time : weather.times) source.append_air(time, north, weather.air);
  return weather;
}

}  // namespace fieldscope::hydro

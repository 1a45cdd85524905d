#include "engine/hydro/setup/weather_series.h"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>

#include "engine/base/angles.h"
#include "engine/hydro/setup/geography.h"

namespace fieldscope::hydro {
namespace {

constexpr double fastest_wind = 120;  // m/s

void require_within(const Series& series, double low, double high, const char* key) {
  for (const auto [time, value] : series) {
    if (value < low || value > high)
      throw InputError(fmt::format("must be from {} to {}, but is {:.6g} at {:.10g} s", low, high, value, time), key);
  }
}

void check_wind(const WeatherSettings& settings) {
  if (settings.wind_speed.empty() != settings.wind_direction.empty()) {
    throw InputError("the wind needs both a speed and a direction",
                     settings.wind_speed.empty() ? "weather.wind_speed" : "weather.wind_direction");
  }
  if (!settings.wind_speed.empty() && !(settings.wind_east.empty() && settings.wind_north.empty()))
    throw InputError("give the wind by speed and direction, or by components, but not both", "weather.wind_speed");
  require_within(settings.wind_speed, 0, fastest_wind, "weather.wind_speed");
  require_within(settings.wind_direction, -360, 360, "weather.wind_direction");
  require_within(settings.wind_east, -fastest_wind, fastest_wind, "weather.wind_east");
  require_within(settings.wind_north, -fastest_wind, fastest_wind, "weather.wind_north");
}

/// So that a wind from 350° veers to 10° through north.
Series unwound(Series directions) {
  for (std::size_t i = 1; i < directions.size(); ++i)
    directions[i].value = directions[i - 1].value + std::remainder(directions[i].value - directions[i - 1].value, 360);
  return directions;
}

}  // namespace

float pressure_anomaly(double pressure) {
  if (pressure < 80'000 || pressure > 110'000)
    throw InputError(fmt::format("{:.6g} hPa is no air pressure at sea level; is its unit right?", pressure / 100));
  return static_cast<float>(pressure - normal_pressure);
}

Weather uniform_weather(const WeatherSettings& settings, Point north) {
  check_wind(settings);
  std::set<double> times;
  for (const Series* series : settings.series()) {
    for (const SeriesPoint& point : *series) times.insert(point.time);
  }
  const Series directions = unwound(settings.wind_direction);
  // The components are what is interpolated, which would slow a wind that turns far.
  constexpr double widest_turn = 5;
  for (std::size_t i = 1; i < directions.size(); ++i) {
    const double pieces = std::ceil(std::abs(directions[i].value - directions[i - 1].value) / widest_turn);
    for (int piece = 1; piece < pieces; ++piece)
      times.insert(std::lerp(directions[i - 1].time, directions[i].time, piece / pieces));
  }
  Weather weather{.times = {times.begin(), times.end()}};
  for (const double time : times) {
    const auto now = [&](const Series& series) { return series.empty() ? 0 : value_at(series, time); };
    const double from = now(directions) * degree;
    const Point wind = along_axes(Point{now(settings.wind_east), now(settings.wind_north)} -
                                      Point{std::sin(from), std::cos(from)} * now(settings.wind_speed),
                                  north);
    Air& air = weather.air.emplace_back();
    air.wind = {static_cast<float>(wind.x), static_cast<float>(wind.y)};
    if (!settings.pressure.empty())
      air.pressure = blaming("weather.pressure", [&] { return pressure_anomaly(100 * now(settings.pressure)); });
  }
  return weather;
}

}  // namespace fieldscope::hydro

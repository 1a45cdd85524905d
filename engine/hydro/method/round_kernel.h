#pragma once

#include <algorithm>

#include "engine/hydro/method/forcing_kernel.h"

namespace fieldscope::hydro {

/// The stress of a wind over the density of the air, with Garratt's drag coefficient unless a constant is given.
FS_HOST_DEVICE Point wind_stress(Point wind, double constant_drag) {
  const double speed = magnitude(wind);
  const double drag = constant_drag > 0 ? constant_drag : smaller(0.75e-3 + 0.067e-3 * speed, 3.5e-3);
  return wind * (drag * speed);
}

/// A `Weather` on the device.
struct DeviceWeather {
  const SeriesPoint* frames;  ///< for each time, its index
  int times;
  int columns;
  int rows;
  const Air* air;
  const Point* places;
  double wind_drag;  ///< or zero
  double water_density;
  Ramp ramp;

  struct Sample {
    Point wind;
    Point pressure_gradient;
    double pressure = 0;
  };

  FS_HOST_DEVICE Sample at(double time, Index cell) const {
    const double frame = value_at({frames, static_cast<std::size_t>(times)}, time);
    const Point place = columns * rows > 1 ? places[cell] : Point{};
    Sample sum;
    const auto around = [](double position, int count, const auto& visit) {
      const int below = static_cast<int>(position);
      visit(below, 1 - (position - below));
      if (below + 1 < count) visit(below + 1, position - below);
    };
    around(frame, times, [&](Index layer, double in_time) {
      around(place.y, rows, [&](int row, double in_y) {
        around(place.x, columns, [&](int column, double in_x) {
          const Air& corner = air[(layer * rows + row) * columns + column];
          const double weight = in_time * in_y * in_x;
          sum = {sum.wind + Point{corner.wind.x, corner.wind.y} * weight,
                 sum.pressure_gradient + Point{corner.pressure_gradient.x, corner.pressure_gradient.y} * weight,
                 sum.pressure + corner.pressure * weight};
        });
      });
    });
    return sum;
  }
};

/// Begins a round of a coastal flow: remembers the state, clears the counts, and sets the forces for its middle.
template <class Real, int Sides>
struct BeginRound {
  static constexpr double air_density = 1.225;

  DeviceFlow<Real> flow;
  DeviceWeather weather;
  const Real* layer_acceleration;  ///< or null
  int steps;                       ///< in the round

  FS_HOST_DEVICE void operator()(Index cell) const {
    Clock& clock = *flow.clock;
    if (!clock.running()) return;
    if (cell == 0) {
      clock.previous_time = clock.time;
      clock.layer_rate = 0;
      clock.round_steps = steps;
      ++clock.rounds;
    }
    const Coast<Real>& coast = flow.coast;
    flow.arrays(coast.earlier).set(cell, flow.latest(cell));
    unrolled<Sides>([&](int k) { coast.passed[k * flow.cells + cell] = 0; });
    coast.withheld[cell] = coast.withheld[flow.cells + cell] = 0;

    const auto set = [&](Real* values, Point vector) {
      values[cell] = static_cast<Real>(vector.x);
      values[flow.cells + cell] = static_cast<Real>(vector.y);
    };
    Point acceleration;
    if (layer_acceleration != nullptr) acceleration = {layer_acceleration[cell], layer_acceleration[flow.cells + cell]};
    if (weather.times > 0) {
      const double time = clock.time + steps * clock.dt / 2;
      const DeviceWeather::Sample air = weather.at(time, cell);
      const double scale = weather.ramp(time) / weather.water_density;
      set(coast.stress, wind_stress(air.wind, weather.wind_drag) * (air_density * scale));
      acceleration = acceleration - air.pressure_gradient * scale;
      coast.barometer[cell] = static_cast<Real>(-air.pressure * scale / flow.constants.gravity);
    }
    set(coast.acceleration, acceleration);
  }
};

}  // namespace fieldscope::hydro

#pragma once

#include <span>

#include "engine/compute/team.h"
#include "engine/hydro/method/boundary_flux.h"
#include "engine/hydro/method/device_flow.h"

namespace fieldscope::hydro {

/// Rises smoothly from 0 to 1.
struct Ramp {
  double start;
  double duration;

  FS_HOST_DEVICE double operator()(double time) const {
    const double share = time < start + duration ? (time - start) / duration : 1;
    return share * share * (3 - 2 * share);
  }
};

/// Complex amplitudes of one constituent at one side.
struct SideTide {
  Point level;
  Point inflow;
};

/// A forced boundary, as ranges of the kernel's tables.
struct ForcedBoundary {
  BoundaryType type;
  std::int32_t first_side;
  std::int32_t sides;
  std::int32_t first_point;
  std::int32_t points;
  std::int32_t first_speed;
  std::int32_t harmonics;
  Index first_tide;   ///< all sides for the first harmonic, then for the second
  double peak;        ///< of the series and the tide
  double lowest_bed;  ///< of its sides
  double width;
};

/// Sets the forcing of one boundary's sides for the middle of the next step. It also keeps the step short enough for
/// the series' peak, since the cells by the boundary may still be dry, and then set no limit themselves.
template <class Real>
struct ForceBoundary {
  static constexpr int threads = 64;
  static constexpr int teams_per_multiprocessor = 1;
  using Scratch = std::array<Point, threads>;
  static_assert(Boundary::most_harmonics <= threads);

  DeviceFlow<Real> flow;
  const ForcedBoundary* boundaries;
  const std::int32_t* sides;
  const SeriesPoint* points;
  const double* speeds;
  const SideTide* tides;
  Ramp ramp;
  bool starting = false;  ///< the clock has no step yet

  FS_HOST_DEVICE void operator()(Index index, Scratch& lanes) const {
    if (!starting && !flow.clock->running()) return;
    const ForcedBoundary boundary = boundaries[index];
    const std::span series{points + boundary.first_point, static_cast<std::size_t>(boundary.points)};
    const double time = flow.clock->time;
    const double dt = flow.clock->dt;
    const double value = value_at(series, time + dt / 2);
    const double change = flow.coast.top_level > 0 ? value_at(series, time + dt) - value_at(series, time) : 0;
    if (boundary.type == BoundaryType::discharge) {
      share_discharge(boundary, value, change, lanes);
    } else {
      set_levels(boundary, value, change, lanes);
    }
  }

  FS_HOST_DEVICE void set_levels(const ForcedBoundary& boundary, double level, double change, Scratch& phasors) const {
    const double dt = flow.clock->dt;
    const double time = flow.clock->time + dt / 2;
    const double free_speed = boundary.type == BoundaryType::level ? 1.5 * mean_inflow_speed(boundary, phasors) : 0;
    Team::for_each(boundary.harmonics, [&](int harmonic) {
      const double angle = speeds[boundary.first_speed + harmonic] * time;
      phasors[harmonic] = Point{std::cos(angle), -std::sin(angle)} * ramp(time);
    });
    Team::sync();
    Team::raise(flow.clock->rate, boundary.sides, [&](int i) {
      Point middle{level, 0};  // level and inflow
      Point rise{change, 0};
      for (int harmonic = 0; harmonic < boundary.harmonics; ++harmonic) {
        const SideTide& tide = tides[boundary.first_tide + Index{harmonic} * boundary.sides + i];
        const Point turning = turned_right(phasors[harmonic]) * (speeds[boundary.first_speed + harmonic] * dt);
        middle = middle + Point{dot(tide.level, phasors[harmonic]), dot(tide.inflow, phasors[harmonic])};
        rise = rise + Point{dot(tide.level, turning), dot(tide.inflow, turning)};
      }
      const std::int32_t side = sides[boundary.first_side + i];
      const std::int32_t cell = flow.outer_sides[side].cell;
      if (boundary.type == BoundaryType::level) middle.x -= head_of_jet(flow.outer_sides[side], free_speed);
      flow.forcing[side] = {{static_cast<Real>(middle.x), static_cast<Real>(middle.y)},
                            {static_cast<Real>(rise.x), static_cast<Real>(rise.y)}};
      return flow.crossing_rate(cell, larger(static_cast<Real>(boundary.peak) - flow.bed[cell], Real(0)), 0);
    });
  }

  FS_HOST_DEVICE double inflow_speed(const OuterSide<Real>& side) const {
    return larger(-dot(water_of(flow.latest(side.cell), Real(0)).velocity, side.normal), Real(0));
  }

  FS_HOST_DEVICE double mean_inflow_speed(const ForcedBoundary& boundary, Scratch& lanes) const {
    const Point total = sum(boundary, lanes, [&](const OuterSide<Real>& side) {
      return Point{inflow_speed(side), 1} * (flow.latest(side.cell).depth * side.length);
    });
    return total.x / (total.y + tiny<double>);
  }

  /// A held level lets water in at any speed for nothing, so a jet would feed itself. What is faster than `free_speed`
  /// pays Bernoulli's price instead.
  FS_HOST_DEVICE double head_of_jet(const OuterSide<Real>& side, double free_speed) const {
    const double speed = inflow_speed(side);
    return larger(speed * speed - free_speed * free_speed, 0.0) / (2 * flow.constants.gravity);
  }

  /// Shares the discharge by conveyance, h^(5/3), under the mean level of the water along the boundary. On dry land it
  /// starts in the lowest part.
  FS_HOST_DEVICE void share_discharge(const ForcedBoundary& boundary, double discharge, double change,
                                      Scratch& lanes) const {
    const Point wetted = sum(boundary, lanes, [&](const OuterSide<Real>& side) {
      const double depth = flow.latest(side.cell).depth;
      return Point{side.bed + depth, 1} * (depth * side.length);
    });
    const double gravity = flow.constants.gravity;
    const double least =
        boundary.lowest_bed + critical_depth(discharge / boundary.width, gravity) + flow.constants.dry_depth;
    const double level = wetted.y > 0 ? larger(wetted.x / wetted.y, least) : least;
    const auto conveyance = [&](const OuterSide<Real>& side) {
      const double depth = larger(level - side.bed, 0.0);
      return depth * depth * inverse_cube_root(depth + 1e-20);
    };
    const double total =
        sum(boundary, lanes, [&](const OuterSide<Real>& side) { return Point{conveyance(side) * side.length, 0}; }).x;

    Team::raise(flow.clock->rate, boundary.sides, [&](int i) {
      const std::int32_t index = sides[boundary.first_side + i];
      const OuterSide<Real>& side = flow.outer_sides[index];
      const double share = conveyance(side) / total;
      flow.forcing[index] = {{0, static_cast<Real>(discharge * share)}, {0, static_cast<Real>(change * share)}};
      const auto depth = static_cast<Real>(critical_depth(boundary.peak * share, gravity));
      return flow.crossing_rate(side.cell, depth, root(flow.constants.gravity * depth));
    });
  }

  /// Two sums over the boundary's sides, in a fixed order.
  template <class Term>
  FS_HOST_DEVICE Point sum(const ForcedBoundary& boundary, Scratch& lanes, const Term& term) const {
    const int used = smaller(boundary.sides, int{threads});
    Team::for_each(used, [&](int lane) {
      lanes[lane] = {};
      for (int i = lane; i < boundary.sides; i += threads)
        lanes[lane] = lanes[lane] + term(flow.outer_sides[sides[boundary.first_side + i]]);
    });
    Team::sync();
    Point total;
    for (int lane = 0; lane < used; ++lane) total = total + lanes[lane];
    Team::sync();
    return total;
  }
};

}  // namespace fieldscope::hydro

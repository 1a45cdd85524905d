#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/hydro/method/forcing_kernel.h"

namespace fieldscope::hydro {

/// The forced boundaries of a model, laid out for `ForceBoundary`.
struct ForcingTables {
  std::vector<ForcedBoundary> boundaries;
  std::vector<std::int32_t> sides;
  std::vector<SeriesPoint> points;
  std::vector<double> speeds;
  std::vector<SideTide> tides;
  Ramp ramp;

  template <class Real, int Sides>
  ForcingTables(const Model& model, const TiledModel<Real, Sides>& tiled) : ramp{model.tide_from(), model.ramp} {
    for (std::size_t index = 0; index < model.boundaries.size(); ++index) {
      const Boundary& given = model.boundaries[index];
      if (given.forcing.empty() || given.sides.empty()) continue;
      ForcedBoundary forced = add(given, given.type == BoundaryType::discharge ? 0 : tiled.datum);
      for (std::size_t side = 0; side < tiled.outer_sides.size(); ++side) {
        const OuterSide<Real>& outer = tiled.outer_sides[side];
        if (std::cmp_not_equal(outer.boundary, index)) continue;
        sides[forced.first_side + outer.place] = static_cast<std::int32_t>(side);
        forced.lowest_bed = std::min<double>(forced.lowest_bed, outer.bed);
        forced.width += outer.length;
      }
      boundaries.push_back(forced);
    }
  }

 private:
  ForcedBoundary add(const Boundary& given, double datum) {
    const auto count = [](const auto& list) { return static_cast<std::int32_t>(list.size()); };
    const ForcedBoundary forced{
        given.type,    count(sides),      count(given.sides), count(points),        count(given.forcing),
        count(speeds), count(given.tide), std::ssize(tides),  given.peak() - datum, std::numeric_limits<double>::max()};
    sides.resize(sides.size() + given.sides.size());
    for (const SeriesPoint point : given.forcing) points.push_back({point.time, point.value - datum});
    for (const Harmonic& harmonic : given.tide) {
      speeds.push_back(harmonic.speed);
      for (std::size_t side = 0; side < given.sides.size(); ++side) {
        const std::complex inflow = harmonic.inflow.empty() ? 0 : harmonic.inflow[side];
        tides.push_back({{harmonic.level[side].real(), harmonic.level[side].imag()}, {inflow.real(), inflow.imag()}});
      }
    }
    return forced;
  }
};

/// The tables on the device.
class Forcing {
 public:
  Forcing(const Executor& exec, const ForcingTables& tables)
      : boundaries_(exec, tables.boundaries),
        sides_(exec, tables.sides),
        points_(exec, tables.points),
        speeds_(exec, tables.speeds),
        tides_(exec, tables.tides),
        ramp_(tables.ramp) {}

  Index count() const { return static_cast<Index>(boundaries_.size()); }

  template <class Real>
  ForceBoundary<Real> kernel(const DeviceFlow<Real>& flow, bool starting) const {
    return {flow, boundaries_.data(), sides_.data(), points_.data(), speeds_.data(), tides_.data(), ramp_, starting};
  }

 private:
  Buffer<ForcedBoundary> boundaries_;
  Buffer<std::int32_t> sides_;
  Buffer<SeriesPoint> points_;
  Buffer<double> speeds_;
  Buffer<SideTide> tides_;
  Ramp ramp_;
};

}  // namespace fieldscope::hydro

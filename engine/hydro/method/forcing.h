#pragma once

#include <algorithm>
#include <limits>
#include <utility>
#include <vector>

#include "engine/compute/buffer.h"
#include "engine/hydro/method/forcing_kernel.h"

namespace fieldscope::hydro {

/// The level and discharge boundaries of a model, laid out for `ForceBoundary`.
struct ForcingTables {
  std::vector<ForcedBoundary> boundaries;
  std::vector<std::int32_t> sides;
  std::vector<SeriesPoint> points;

  template <class Real, int Sides>
  ForcingTables(const Model& model, const TiledModel<Real, Sides>& tiled) {
    for (std::size_t index = 0; index < model.boundaries.size(); ++index) {
      const Boundary& given = model.boundaries[index];
      if (given.forcing.empty() || given.sides.empty()) continue;
      ForcedBoundary forced{given.type,
                            static_cast<std::int32_t>(sides.size()),
                            static_cast<std::int32_t>(given.sides.size()),
                            static_cast<std::int32_t>(points.size()),
                            static_cast<std::int32_t>(given.forcing.size()),
                            std::numeric_limits<double>::lowest(),
                            std::numeric_limits<double>::max()};
      for (const SeriesPoint point : given.forcing) {
        points.push_back({point.time, point.value - (given.type == BoundaryType::level ? tiled.datum : 0)});
        forced.peak = std::max(forced.peak, points.back().value);
      }
      for (std::size_t side = 0; side < tiled.outer_sides.size(); ++side) {
        const OuterSide<Real>& outer = tiled.outer_sides[side];
        if (std::cmp_not_equal(outer.boundary, index)) continue;
        sides.push_back(static_cast<std::int32_t>(side));
        forced.lowest_bed = std::min<double>(forced.lowest_bed, outer.bed);
        forced.width += outer.length;
      }
      boundaries.push_back(forced);
    }
  }
};

/// The tables on the device.
class Forcing {
 public:
  Forcing(const Executor& exec, const ForcingTables& tables)
      : boundaries_(exec, tables.boundaries), sides_(exec, tables.sides), points_(exec, tables.points) {}

  Index count() const { return static_cast<Index>(boundaries_.size()); }

  template <class Real>
  ForceBoundary<Real> kernel(const DeviceFlow<Real>& flow, bool starting) const {
    return {flow, boundaries_.data(), sides_.data(), points_.data(), starting};
  }

 private:
  Buffer<ForcedBoundary> boundaries_;
  Buffer<std::int32_t> sides_;
  Buffer<SeriesPoint> points_;
};

}  // namespace fieldscope::hydro

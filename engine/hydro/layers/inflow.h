#pragma once

#include <span>

#include "engine/hydro/layers/columns.h"

namespace fieldscope::hydro {

struct SeriesRange {
  std::int32_t first;
  std::int32_t count;
};

/// For each tracer at each outer side: sets what lies beyond, and counts what comes in.
template <class Real, int Sides>
struct CrossBoundaries {
  Columns<Real> columns;
  Index outer_sides;
  int boundaries;
  const SeriesRange* ranges;  ///< all boundaries of one tracer, then of the next
  const SeriesPoint* points;
  double* inflows;  ///< since the start, in the order of the kernel's index

  FS_HOST_DEVICE void operator()(Index index) const {
    const auto tracer = static_cast<int>(index / outer_sides);
    const OuterSide<Real>& side = columns.flow.outer_sides[index % outer_sides];
    if (side.type == BoundaryType::wall || columns.active[side.cell] == 0) return;
    const Clock& clock = *columns.flow.clock;
    const SeriesRange range = ranges[tracer * boundaries + side.boundary];
    const auto given =
        static_cast<Real>(range.count > 0 ? value_at({points + range.first, static_cast<std::size_t>(range.count)},
                                                     (clock.previous_time + clock.time) / 2)
                                          : 0);
    const int k = side.face / TileCapacity::predicted;
    const Planes<Real> faces = columns.field(columns.faces, Columns<Real>::first_tracer + tracer);
    double inflow = 0;
    for (int layer = 0; layer < columns.layers; ++layer) {
      Real& outside = faces[layer][columns.sides.facing[k][side.cell]];
      if (range.count > 0) outside = given;
      const double flux = columns.fluxes[layer * Sides + k][side.cell];
      inflow -= flux * (flux > 0 ? faces[layer][k * columns.flow.cells + side.cell] : outside);
    }
    inflows[index] += inflow;
  }
};

}  // namespace fieldscope::hydro

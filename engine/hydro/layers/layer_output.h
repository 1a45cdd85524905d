#pragma once

#include <cmath>

#include "engine/hydro/layers/faces.h"

/// Kernels that give the layers back in the mesh's order.
namespace fieldscope::hydro {

template <class Real, int Sides>
struct CaptureCurrents {
  Columns<Real> columns;
  const std::int32_t* renumbered;
  double time;
  float* speed;
  float* velocity_x;
  float* velocity_y;
  float* velocity_z;
  float* viscosity;

  FS_HOST_DEVICE void operator()(Index i) const {
    const DeviceFlow<Real>& flow = columns.flow;
    const std::int32_t cell = renumbered[i];
    const Water<double> water = water_of(flow.state_at(time, cell), 0.0);
    const Water<Real> latest = water_of(flow.latest(cell), Real(0));
    const double hidden = water.depth > flow.wet_depth ? 0 : NAN;
    const double dt = flow.clock->time - flow.clock->previous_time;
    std::array<Real, Sides> beds;
    std::array<Real, Sides> depths;
    unrolled<Sides>([&](int k) {
      const std::int32_t other = columns.sides.neighbours[k][cell];
      beds[k] = flow.bed[other] - flow.bed[cell];
      depths[k] = flow.latest(other).depth - latest.depth;
    });
    const Gradients gradient = gradients_at<Sides>(columns.sides, cell);
    for (int layer = 0; layer < columns.layers; ++layer) {
      const Vector2<Real> own = columns.velocity(columns.values, layer, cell);
      const Point velocity = water.velocity + Point{own.x - latest.velocity.x, own.y - latest.velocity.y};
      // Through the layers, with their rise, and along their slope
      const Real height = columns.sigma[layer].middle;
      const double lift = (columns.rises[layer][cell] + columns.rises[layer + 1][cell]) / 2 * flow.inverse_area[cell] +
                          height * (latest.depth - flow.coast.earlier[cell]);
      const double upwards =
          (dt > 0 ? lift / dt : 0) + dot(own, gradient.unlimited(beds) + gradient.unlimited(depths) * height);
      const Index at = layer * flow.cells + i;
      speed[at] = static_cast<float>(magnitude(velocity) + hidden);
      velocity_x[at] = static_cast<float>(velocity.x + hidden);
      velocity_y[at] = static_cast<float>(velocity.y + hidden);
      velocity_z[at] = static_cast<float>(upwards + hidden);
      viscosity[at] =
          static_cast<float>((columns.viscosity[layer][cell] + columns.viscosity[layer + 1][cell]) / 2 + hidden);
    }
  }
};

template <class Real>
struct CaptureTracer {
  Columns<Real> columns;
  const std::int32_t* renumbered;
  double time;
  int field;
  float* values;

  FS_HOST_DEVICE void operator()(Index i) const {
    const std::int32_t cell = renumbered[i];
    const bool wet = columns.flow.state_at(time, cell).depth > columns.flow.wet_depth;
    for (int layer = 0; layer < columns.layers; ++layer)
      values[layer * columns.flow.cells + i] =
          wet ? static_cast<float>(columns.field(columns.values, field)[layer][cell]) : NAN;
  }
};

template <class Real>
struct CopyField {
  Columns<Real> columns;
  const std::int32_t* renumbered;
  int field;
  double* copy;

  FS_HOST_DEVICE void operator()(Index i) const {
    for (int layer = 0; layer < columns.layers; ++layer)
      copy[layer * columns.flow.cells + i] = columns.field(columns.values, field)[layer][renumbered[i]];
  }
};

template <class Real>
struct CopyProfiles {
  Columns<Real> columns;
  const std::int32_t* gauge_cells;
  double* copy;

  FS_HOST_DEVICE void operator()(Index gauge) const {
    const int planes = columns.fields * columns.layers;
    double* first = copy + gauge * (1 + planes);
    first[0] = columns.flow.latest(gauge_cells[gauge]).depth;
    for (int plane = 0; plane < planes; ++plane) first[1 + plane] = columns.values[plane][gauge_cells[gauge]];
  }
};

template <class Real>
struct TracerContent {
  Columns<Real> columns;
  int field;

  FS_HOST_DEVICE double operator()(Index cell) const {
    double mean = 0;
    for (int layer = 0; layer < columns.layers; ++layer)
      mean += static_cast<double>(columns.sigma[layer].thickness) * columns.field(columns.values, field)[layer][cell];
    return mean * columns.flow.latest(cell).depth / columns.flow.inverse_area[cell];
  }
};

}  // namespace fieldscope::hydro

#pragma once

#include <cmath>

#include "engine/hydro/method/device_flow.h"
#include "engine/hydro/method/shallow_water.h"

namespace fieldscope::hydro {

/// The fields at a time within the last step, back in the mesh's order.
template <class Real>
struct CaptureFields {
  DeviceFlow<Real> flow;
  const std::int32_t* renumbered;
  double datum;
  double time;
  FieldArrays fields;

  FS_HOST_DEVICE void operator()(Index i) const {
    const std::int32_t cell = renumbered[i];
    const Water<double> water = water_of(flow.state_at(time, cell), flow.bed[cell] + datum);
    const bool wet = water.depth > flow.wet_depth;
    const Point velocity = wet ? water.velocity : Point{};
    fields.depth[i] = static_cast<float>(water.depth);
    fields.level[i] = wet ? static_cast<float>(water.level) : NAN;
    fields.speed[i] = static_cast<float>(magnitude(velocity));
    fields.velocity_x[i] = static_cast<float>(velocity.x);
    fields.velocity_y[i] = static_cast<float>(velocity.y);

    const float max_depth = flow.history.max_depth[cell];
    const float arrival_time = flow.history.arrival_time[cell];
    fields.max_depth[i] = max_depth;
    fields.max_level[i] = max_depth > flow.wet_depth ? static_cast<float>(flow.bed[cell] + datum + max_depth) : NAN;
    fields.max_speed[i] = flow.history.max_speed[cell];
    fields.arrival_time[i] = std::isinf(arrival_time) ? NAN : arrival_time;
  }
};

template <class Real>
struct CopyState {
  DeviceFlow<Real> flow;
  const std::int32_t* renumbered;
  double time;
  double* depth;
  Point* discharge;

  FS_HOST_DEVICE void operator()(Index i) const {
    const Conserved<double> state = flow.state_at(time, renumbered[i]);
    depth[i] = state.depth;
    discharge[i] = state.discharge;
  }
};

template <class Real>
struct CellVolume {
  DeviceFlow<Real> flow;
  double time;

  FS_HOST_DEVICE double operator()(Index cell) const {
    return flow.state_at(time, cell).depth / flow.inverse_area[cell];
  }
};

}  // namespace fieldscope::hydro

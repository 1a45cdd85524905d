#pragma once

#include <bit>

#include "engine/compute/team.h"
#include "engine/hydro/method/boundary_flux.h"
#include "engine/hydro/method/device_flow.h"
#include "engine/hydro/method/turbulence.h"

namespace fieldscope::hydro {

template <class Real, int Size>
struct WaterArray {
  std::array<Real, Size> level;
  std::array<Real, Size> depth;
  VectorArray<Real, Size> velocity;

  FS_HOST_DEVICE Water<Real> operator[](int i) const { return {level[i], depth[i], velocity[i]}; }
  FS_HOST_DEVICE void set(int i, const Water<Real>& water) {
    level[i] = water.level;
    depth[i] = water.depth;
    velocity.set(i, water.velocity);
  }
};

/// The predicted faces. Each is replaced by the flux through it.
template <class Real, int Size>
struct FaceArray {
  WaterArray<Real, Size> water;
  std::array<Real, Size> outflow_limit;

  FS_HOST_DEVICE Face<Real> operator[](int i) const { return {water[i], outflow_limit[i]}; }

  FS_HOST_DEVICE Flux<Real> flux(int i) const { return {outflow_limit[i], water.velocity[i]}; }
  FS_HOST_DEVICE void set_flux(int i, const Flux<Real>& flux) {
    outflow_limit[i] = flux.volume;
    water.velocity.set(i, flux.momentum);
  }
};

/// One whole MUSCL-Hancock step of one tile, from one state to the other:
///
///     U' = U - dt/A (Σ flux(faces at dt/2) + pressure) - friction
///
/// The tile also predicts its first ring and solves the edges to it, exactly as the neighbouring tile does. So nothing
/// but the state passes through memory, and tiles need not wait for each other.
template <class Real, int Sides>
struct StepTile {
  static constexpr int capacity = TileCapacity::predicted;
  static constexpr int threads = capacity;
  static constexpr int teams_per_multiprocessor = sizeof(Real) == sizeof(float) ? 4 : 2;

  struct Scratch {
    WaterArray<Real, TileCapacity::loaded> cells;
    FaceArray<Real, Sides * capacity> faces;
    std::array<Real, Sides * capacity> exchanges;  ///< by turbulence, m³/s
    VectorArray<Real, capacity> pressure;  ///< the force of the sloping surface within a cell, as an outward flux
  };
  static_assert(std::has_single_bit(unsigned{capacity}), "the low bits of a face are its slot");
  static_assert(sizeof(Scratch) <= 64 * 1024, "the shared memory of a Turing GPU");
  using Extent = Tile<Real, Sides>::Extent;

  DeviceFlow<Real> flow;
  const Tile<Real, Sides>* tiles;
  const Extent* extents;
  const Ghost<Real>* ghosts;

  FS_HOST_DEVICE void operator()(Index index, Scratch& scratch) const {
    const Extent extent = extents[index];
    const Tile<Real, Sides>& tile = tiles[index];
    const Clock& clock = *flow.clock;
    const double dt = clock.dt;
    const StateArrays<Real> before = flow.state(clock.step);
    const StateArrays<Real> after = flow.state(clock.step + 1);
    if (!clock.running()) return;

    if (!load(tile, extent, before, scratch) && !extent.has_inflow) {
      Team::for_each(extent.own,
                     [&](int slot) { after.set(extent.first_cell + slot, {scratch.cells.depth[slot], {}}); });
      return;
    }
    prefetch(tile, extent);
    predict_faces(tile, extent, static_cast<Real>(dt), scratch);
    Team::sync();
    solve_edges(tile, extent, scratch);
    solve_outer_sides(extent, dt, scratch);
    Team::sync();
    update_cells(tile, extent, before, after, scratch);
  }

  /// False if all is dry.
  FS_HOST_DEVICE bool load(const Tile<Real, Sides>& tile, const Extent& extent, const StateArrays<Real>& state,
                           Scratch& scratch) const {
    Team::for_each(extent.ghosts, [&](int i) {
      const Ghost<Real>& ghost = ghosts[extent.first_ghost + i];
      scratch.cells.set(extent.loaded + i,
                        mirrored(water_of(state[ghost.cell], flow.bed[ghost.cell]), ghost.wall_normal));
    });
    return Team::any(extent.loaded, [&](int slot) {
      const std::int32_t cell = tile.cells[slot];
      const Water<Real> water = water_of(state[cell], flow.bed[cell]);
      scratch.cells.set(slot, water);
      return water.depth > flow.constants.dry_depth;
    });
  }

  /// What the stages after the predictor read.
  FS_HOST_DEVICE void prefetch(const Tile<Real, Sides>& tile, const Extent& extent) const {
    const auto own_cells = [&](const auto*... arrays) {
      (Team::prefetch(arrays + extent.first_cell, extent.own * sizeof *arrays), ...);
    };
    const History& history = flow.history;
    Team::prefetch(&tile.edges, sizeof tile.edges);
    own_cells(flow.inverse_area, flow.inverse_reach, history.max_depth, history.max_speed, history.arrival_time,
              history.arrival_depth);
  }

  FS_HOST_DEVICE void predict_faces(const Tile<Real, Sides>& tile, const Extent& extent, Real dt,
                                    Scratch& scratch) const {
    const Real inverse_dt = reciprocal(dt);
    const Constants<Real>& constants = flow.constants;
    Team::for_each(extent.predicted, [&](int slot) {
      const Water<Real> own = scratch.cells[slot];
      const CellShape<Real, Sides> shape = tile.shape(slot);
      const Real mobile_depth = own.depth > constants.dry_depth ? own.depth : 0;
      const Real celerity = root(constants.gravity * mobile_depth);
      const std::array limits = outflow_limits(shape, own.velocity, celerity, mobile_depth * shape.area() * inverse_dt);
      unrolled<Sides>([&](int k) { scratch.faces.outflow_limit[k * capacity + slot] = limits[k]; });

      std::array<Water<Real>, Sides> others;
      unrolled<Sides>([&](int k) { others[k] = scratch.cells[tile.neighbour_slot(slot, k)]; });
      const Slopes<Real> slopes = limited_slopes<Real, Sides>(own, others, shape, constants.dry_depth);
      // Turbulence is fed by the bed, so a frictionless flow has none.
      const Real viscosity =
          eddy_viscosity(mobile_depth, slopes.vorticity, shape.roughness > 0 ? constants.mixing_length : 0);
      unrolled<Sides>([&](int k) {
        scratch.exchanges[k * capacity + slot] =
            mobile_depth * exchange_rate(viscosity, shape.normal(k), shape.neighbours[k], celerity);
      });

      const Water<Real> middle = half_step(own, slopes, shape.roughness, dt, constants);
      Vector2<Real> pressure;
      unrolled<Sides>([&](int k) {
        Water<Real> face = extrapolated(middle, slopes, shape.midpoint(k));
        pressure = pressure + shape.normal(k) * slope_pressure(middle, face, constants.gravity);
        // No edge replaces a triangle's fourth face, which must read as no flux.
        if (k == 3) face.velocity = face.velocity * (tile.neighbour_slot(slot, k) == slot ? Real(0) : Real(1));
        scratch.faces.water.set(k * capacity + slot, face);
      });
      scratch.pressure.set(slot, pressure);
    });
  }

  FS_HOST_DEVICE void solve_edges(const Tile<Real, Sides>& tile, const Extent& extent, Scratch& scratch) const {
    Team::for_each(extent.edges, [&](int edge) {
      const int left = tile.edges.faces[edge][0];
      const int right = tile.edges.faces[edge][1];
      const EdgeFlux<Real> flux =
          edge_flux(scratch.faces[left], scratch.faces[right], tile.edge(edge), flow.constants.gravity);
      const Vector2<Real> excess =
          scratch.cells.velocity[left & (capacity - 1)] - scratch.cells.velocity[right & (capacity - 1)];
      const Vector2<Real> mixed = mixed_momentum(scratch.exchanges[left], scratch.exchanges[right], excess);
      scratch.faces.set_flux(left, {flux.out_of_left.volume, flux.out_of_left.momentum + mixed});
      scratch.faces.set_flux(right, {flux.out_of_right.volume, flux.out_of_right.momentum - mixed});
    });
  }

  FS_HOST_DEVICE void solve_outer_sides(const Extent& extent, double dt, Scratch& scratch) const {
    Team::for_each(extent.outer_sides, [&](int i) {
      const int index = extent.first_outer_side + i;
      const OuterSide<Real>& side = flow.outer_sides[index];
      const Flux<Real> flux = boundary_flux(side.type, flow.forcing[index], scratch.faces[side.face], side.normal,
                                            side.length, flow.constants.gravity);
      scratch.faces.set_flux(side.face, flux);
      if (side.type != BoundaryType::wall)
        flow.passages[index] = {flow.passages[index].volume - flux.volume * dt, -flux.volume};
    });
  }

  FS_HOST_DEVICE void update_cells(const Tile<Real, Sides>& tile, const Extent& extent, const StateArrays<Real>& before,
                                   const StateArrays<Real>& after, const Scratch& scratch) const {
    const auto dt = static_cast<Real>(flow.clock->dt);
    const auto time = static_cast<float>(flow.clock->time + flow.clock->dt);
    const Real dry_depth = flow.constants.dry_depth;
    Team::raise(flow.clock->rate, extent.own, [&](int slot) {
      const Index cell = static_cast<Index>(extent.first_cell) + slot;
      Flux<Real> outflow{0, scratch.pressure[slot]};
      unrolled<Sides>([&](int k) {
        const Flux<Real> flux = scratch.faces.flux(k * capacity + slot);
        outflow = {outflow.volume + flux.volume, outflow.momentum + flux.momentum};
      });
      const Conserved<Real> old = before[cell];
      const Real scale = -dt * flow.inverse_area[cell];
      const Real balance = old.depth + outflow.volume * scale;
      const Real depth = balance < 0 ? 0 : balance;  // only round-off is negative, and NaN must get through
      const Real mean_depth = larger((old.depth + depth) / 2, dry_depth);
      const Vector2<Real> discharge =
          with_friction(old.discharge, outflow.momentum * scale, mean_depth, tile.roughness[slot], dt) *
          (depth > dry_depth ? Real(1) : Real(0));
      after.set(cell, {depth, discharge});

      const Real speed = magnitude(discharge) * reciprocal(depth + tiny<Real>);
      remember(cell, static_cast<float>(depth), static_cast<float>(depth > flow.wet_depth ? speed : 0), time);
      return flow.crossing_rate(cell, depth, speed);
    });
  }

  FS_HOST_DEVICE void remember(Index cell, float depth, float speed, float time) const {
    const History& history = flow.history;
    const float arrival = depth > history.arrival_depth[cell] ? time : std::numeric_limits<float>::infinity();
    history.max_depth[cell] = larger(history.max_depth[cell], depth);
    history.max_speed[cell] = larger(history.max_speed[cell], speed);
    history.arrival_time[cell] = smaller(history.arrival_time[cell], arrival);
  }
};

}  // namespace fieldscope::hydro

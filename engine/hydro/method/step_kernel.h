#pragma once

#include "engine/compute/team.h"
#include "engine/hydro/method/boundary_flux.h"
#include "engine/hydro/method/coastal_terms.h"
#include "engine/hydro/method/tile_scratch.h"
#include "engine/hydro/method/turbulence.h"

namespace fieldscope::hydro {

/// One whole MUSCL-Hancock step of one tile, from one state to the other:
///
///     U' = U - dt/A (Σ flux(faces at dt/2) + forces) - friction
///
/// The tile also predicts its first ring and solves the edges to it, exactly as the neighbouring tile does. So nothing
/// but the state passes through memory, and tiles need not wait for each other. `Terms` is `PlainTerms` or
/// `CoastalTerms`.
template <class Real, int Sides, class Terms>
struct StepTile {
  static constexpr int capacity = TileCapacity::predicted;
  static constexpr int threads = capacity;
  static constexpr int teams_per_multiprocessor = sizeof(Real) == sizeof(float) ? 4 : 2;
  static constexpr bool is_hot_on_cpu = true;

  using Scratch = TileScratch<Real, Sides>;
  static_assert(sizeof(Scratch) <= 64 * 1024, "the shared memory of a Turing GPU");
  using Extent = Tile<Real, Sides>::Extent;

  DeviceFlow<Real> flow;
  const Tile<Real, Sides>* tiles;
  const Extent* extents;
  const Ghost<Real>* ghosts;
  const Seam<Sides>* seams;
  int substep;    ///< of the fastest cells, within the clock's step
  bool is_large;  ///< the flow does not stay in a GPU's cache from step to step

  FS_HOST_DEVICE void operator()(Index index, Scratch& scratch) const {
    const Extent extent = extents[index];
    const Tile<Real, Sides>& tile = tiles[index];
    const Terms terms(flow, extent, seams, substep);
    if (!flow.clock->running()) return;

    if (is_large) prefetch_state(tile, extent, terms);
    if (!load(tile, extent, terms, scratch) && !extent.has_inflow && !terms.owes_water()) {
      Team::for_each(extent.own,
                     [&](int slot) { terms.after.set(extent.first_cell + slot, {scratch.cells.depth[slot], {}}); });
      return;
    }
    if (is_large) prefetch_rest(tile, extent, terms);
    predict_faces(tile, extent, terms, scratch);
    Team::sync();
    solve_edges(tile, extent, scratch);
    solve_outer_sides(extent, terms, scratch);
    Team::sync();
    terms.account_for_fluxes(scratch);
    update_cells(tile, extent, terms, scratch);
  }

  /// False if all is dry.
  FS_HOST_DEVICE bool load(const Tile<Real, Sides>& tile, const Extent& extent, const Terms& terms,
                           Scratch& scratch) const {
    Team::for_each(extent.ghosts, [&](int i) {
      const Ghost<Real>& ghost = ghosts[extent.first_ghost + i];
      Water<Real> water = water_of(terms.state(ghost.cell), flow.bed[ghost.cell]);
      // What pushes water against a wall is met by the slope of its level.
      water.level += dot(terms.acceleration(ghost.cell, water), ghost.wall_normal) * ghost.distance *
                     reciprocal(flow.constants.gravity);
      scratch.cells.set(extent.loaded + i, mirrored(water, ghost.wall_normal));
    });
    return Team::any(extent.loaded, [&](int slot) {
      const std::int32_t cell = tile.cells[slot];
      const Water<Real> water = water_of(terms.state(cell), flow.bed[cell]);
      scratch.cells.set(slot, water);
      return water.depth > flow.constants.dry_depth;
    });
  }

  /// A thread takes several slots in turn, and would wait for memory in each.
  FS_HOST_DEVICE void prefetch_state(const Tile<Real, Sides>& tile, const Extent& extent, const Terms& terms) const {
    Team::prefetch(&tile.cells, sizeof tile.cells);
    prefetch_own(extent, terms.before.depth, terms.before.discharge_x, terms.before.discharge_y, flow.bed);
  }

  /// What only a wet tile reads.
  FS_HOST_DEVICE void prefetch_rest(const Tile<Real, Sides>& tile, const Extent& extent, const Terms& terms) const {
    const History& history = flow.history;
    terms.prefetch([&](const auto*... arrays) { prefetch_own(extent, arrays...); });
    Team::prefetch(&tile.neighbour_slots, sizeof tile - sizeof tile.cells);
    prefetch_own(extent, flow.inverse_area, flow.inverse_reach, history.max_depth, history.max_speed,
                 history.arrival_time, history.arrival_depth);
  }

  template <class... T>
  FS_HOST_DEVICE static void prefetch_own(const Extent& extent, const T*... arrays) {
    (Team::prefetch(arrays + extent.first_cell, extent.own * sizeof(T)), ...);
  }

  FS_HOST_DEVICE void predict_faces(const Tile<Real, Sides>& tile, const Extent& extent, const Terms& terms,
                                    Scratch& scratch) const {
    const auto dt = static_cast<Real>(terms.dt);
    const Real inverse_dt = reciprocal(dt);
    const Constants<Real>& constants = flow.constants;
    Team::for_each(extent.predicted, [&](int slot) {
      const std::int32_t cell = tile.cells[slot];
      const Water<Real> own = scratch.cells[slot];
      const CellShape<Real, Sides> shape = tile.shape(slot);
      const Real mobile_depth = own.depth > constants.dry_depth ? own.depth : 0;
      const Real celerity = root(constants.gravity * mobile_depth);
      const Real available = terms.available(cell, mobile_depth) * shape.area() * inverse_dt;
      const std::array limits = outflow_limits(shape, own.velocity, celerity, available);
      unrolled<Sides>([&](int k) { scratch.faces.outflow_limit[k * capacity + slot] = limits[k]; });

      std::array<Water<Real>, Sides> others;
      unrolled<Sides>([&](int k) { others[k] = scratch.cells[tile.neighbour_slot(slot, k)]; });
      const Slopes<Real> slopes = limited_slopes<Real, Sides>(own, others, shape, constants.dry_depth);
      const Real viscosity = terms.viscosity(mobile_depth, slopes, shape);
      unrolled<Sides>([&](int k) {
        scratch.exchanges[k * capacity + slot] =
            mobile_depth * exchange_rate(viscosity, shape.normal(k), shape.neighbours[k], celerity);
      });

      const Water<Real> middle =
          half_step(own, slopes, terms.acceleration(cell, own),
                    terms.drag(shape.roughness, larger(own.depth, constants.dry_depth)), dt, constants.gravity);
      Vector2<Real> forces = terms.acceleration(cell, middle) * (-middle.depth * shape.area());
      unrolled<Sides>([&](int k) {
        Water<Real> face = extrapolated(middle, slopes, shape.midpoint(k));
        forces = forces + shape.normal(k) * slope_pressure(middle, face, constants.gravity);
        // No edge replaces a triangle's fourth face, which must read as no flux.
        if (k == 3) {
          const Real exists = tile.neighbour_slot(slot, k) == slot ? 0 : 1;
          face = {face.level * exists, face.depth, face.velocity * exists};
        }
        scratch.faces.water.set(k * capacity + slot, face);
      });
      scratch.forces.set(slot, forces);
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
      const Vector2<Real> mixed =
          mixed_momentum(scratch.exchanges[left], scratch.exchanges[right], excess) + flux.rubbing;
      scratch.faces.set_flux(left, {flux.out_of_left.volume, flux.out_of_left.momentum + mixed});
      scratch.faces.set_flux(right, {flux.out_of_right.volume, flux.out_of_right.momentum - mixed});
    });
  }

  FS_HOST_DEVICE void solve_outer_sides(const Extent& extent, const Terms& terms, Scratch& scratch) const {
    Team::for_each(extent.outer_sides, [&](int i) {
      const int index = extent.first_outer_side + i;
      const OuterSide<Real>& side = flow.outer_sides[index];
      const Flux<Real> flux = boundary_flux(side.type, terms.outside(index), scratch.faces[side.face], side.normal,
                                            side.length, flow.constants.gravity);
      scratch.faces.set_flux(side.face, flux);
      if (side.type != BoundaryType::wall)
        flow.passages[index] = {flow.passages[index].volume - flux.volume * terms.dt,
                                -terms.mean_outflow(side, flux.volume)};
    });
  }

  FS_HOST_DEVICE void update_cells(const Tile<Real, Sides>& tile, const Extent& extent, const Terms& terms,
                                   const Scratch& scratch) const {
    const auto dt = static_cast<Real>(terms.dt);
    const auto time = static_cast<float>(flow.clock->time + flow.clock->dt);
    const Real dry_depth = flow.constants.dry_depth;
    Team::raise(flow.clock->rate, extent.own, [&](int slot) {
      const Index cell = static_cast<Index>(extent.first_cell) + slot;
      Flux<Real> outflow{0, scratch.forces[slot]};
      unrolled<Sides>([&](int k) {
        const Flux<Real> flux = scratch.faces.flux(k * capacity + slot);
        outflow = {outflow.volume + flux.volume, outflow.momentum + flux.momentum};
      });
      const Conserved<Real> old = terms.before[cell];
      const Real scale = -dt * flow.inverse_area[cell];
      const Real balance = old.depth + outflow.volume * scale;
      const Real depth = balance < 0 ? 0 : balance;  // only round-off is negative, and NaN must get through
      const Real mean_depth = larger((old.depth + depth) / 2, dry_depth);
      const Vector2<Real> discharge = with_friction(old.discharge, outflow.momentum * scale, mean_depth,
                                                    terms.drag(tile.roughness[slot], mean_depth), dt) *
                                      (depth > dry_depth ? Real(1) : Real(0));
      const Real speed = magnitude(discharge) * reciprocal(depth + tiny<Real>);
      const Real rate = flow.crossing_rate(cell, depth, speed);
      remember(cell, static_cast<float>(depth), static_cast<float>(depth > flow.wet_depth ? speed : 0), time);
      terms.after.set(cell, {depth, discharge});
      return rate;
    });
  }

  FS_HOST_DEVICE void remember(Index cell, float depth, float speed, float time) const {
    const History& history = flow.history;
    const float arrival = depth > history.arrival_depth[cell] ? time : std::numeric_limits<float>::infinity();
    // All is read first, or each load would wait for the store before it.
    const float max_depth = larger(history.max_depth[cell], depth);
    const float max_speed = larger(history.max_speed[cell], speed);
    history.arrival_time[cell] = smaller(history.arrival_time[cell], arrival);
    history.max_depth[cell] = max_depth;
    history.max_speed[cell] = max_speed;
  }
};

}  // namespace fieldscope::hydro

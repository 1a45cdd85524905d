#pragma once

#include "engine/compute/team.h"
#include "engine/compute/warp.h"
#include "engine/hydro/method/plain_terms.h"

namespace fieldscope::hydro {

/// Adds rotation, weather, the other laws and local time steps, and counts the water that passes each side.
///
/// Where two levels meet, the slower cell's flux holds. Its neighbour takes its first step with a flux of its own, and
/// in its second makes up the difference, for which it withholds enough water. So no volume is corrected afterwards.
template <class Real, int Sides>
struct CoastalTerms : PlainTerms<Real, Sides> {
  using Plain = PlainTerms<Real, Sides>;
  using Extent = Plain::Extent;
  using Plain::dt;
  using Plain::flow;
  static constexpr int capacity = TileCapacity::predicted;

  const Coast<Real>& coast;
  const Extent& extent;
  const Seam<Sides>* seams;
  std::int32_t tick;  ///< steps of the fastest cells, of which only the low bits matter
  Real tick_share;    ///< of the clock's step
  Real phase;         ///< of the step's middle within the clock's step, from -1/2 to 1/2

  FS_HOST_DEVICE CoastalTerms(const DeviceFlow<Real>& the_flow, const Extent& the_extent, const Seam<Sides>* all_seams,
                              int substep)
      : Plain(the_flow, the_flow.clock->dt * share_of_level(the_flow.coast.top_level - the_extent.level),
              tick_of(the_flow, substep) >> the_extent.level),
        coast(the_flow.coast),
        extent(the_extent),
        seams(all_seams + extent.first_seam),
        tick(tick_of(the_flow, substep)),
        tick_share(share_of_level(coast.top_level)),
        phase(Real(2 * substep + (1 << extent.level)) * tick_share / 2 - Real(0.5)) {}

  /// 2^-level, without a division.
  FS_HOST_DEVICE static Real share_of_level(int level) { return std::bit_cast<float>((127 - level) << 23); }
  FS_HOST_DEVICE static std::int32_t tick_of(const DeviceFlow<Real>& flow, int substep) {
    return static_cast<std::int32_t>(flow.clock->step & 1) << flow.coast.top_level | substep;
  }
  FS_HOST_DEVICE bool in_second_half() const { return ((tick >> extent.level) & 1) != 0; }

  template <class Fetch>
  FS_HOST_DEVICE void prefetch(const Fetch& fetch) const {
    const Index cells = flow.cells;
    fetch(coast.withheld + (in_second_half() ? cells : 0), coast.acceleration, coast.acceleration + cells, coast.stress,
          coast.stress + cells, coast.coriolis);
    unrolled<Sides>([&](int k) { fetch(coast.passed + k * cells); });
  }

  /// A GPU would wait for the level before it could read on. The CPU's vectors cannot branch.
  FS_HOST_DEVICE bool ignores_levels() const { return Warp::lanes > 1 && coast.top_level == 0; }

  /// A slower cell may be in mid-step, and then has both its states.
  FS_HOST_DEVICE Conserved<Real> state(std::int32_t cell) const {
    if (ignores_levels()) return this->before[cell];
    const std::int32_t level = coast.levels[cell];
    const std::int32_t steps = tick >> level;
    const std::int32_t ticks_into_step = tick - (steps << level);
    const Real weight = Real(ticks_into_step << (coast.top_level - level)) * tick_share;
    const Index from = (steps & 1) * 3 * flow.cells + cell;
    const Index to = ((steps + (ticks_into_step > 0)) & 1) * 3 * flow.cells + cell;
    const auto blend = [&](Index part) {
      const Real* values = flow.states + part * flow.cells;
      return values[from] + weight * (values[to] - values[from]);
    };
    return {blend(0), {blend(1), blend(2)}};
  }

  FS_HOST_DEVICE Real available(std::int32_t cell, Real depth) const {
    const std::int32_t level = ignores_levels() ? 0 : coast.levels[cell];
    return larger(depth - coast.withheld[((tick >> level) & 1) * flow.cells + cell], Real(0));
  }

  FS_HOST_DEVICE Vector2<Real> acceleration(std::int32_t cell, const Water<Real>& water) const {
    const auto at_cell = [&](const Real* values) { return Vector2<Real>{values[cell], values[flow.cells + cell]}; };
    return at_cell(coast.acceleration) +
           at_cell(coast.stress) * reciprocal(larger(water.depth, sheltered_depth<Real>)) +
           turned_right(water.velocity) * coast.coriolis[cell];
  }

  FS_HOST_DEVICE Drag<Real> drag(Real coefficient, Real depth) const {
    return drag_of(coast.drag_law, coefficient, depth);
  }

  FS_HOST_DEVICE Real viscosity(Real depth, const Slopes<Real>& slopes, const CellShape<Real, Sides>& shape) const {
    return Plain::viscosity(depth, slopes, shape) + flow.constants.viscosity +
           smagorinsky_viscosity(shape.area(), slopes.strain, flow.constants.smagorinsky);
  }

  FS_HOST_DEVICE Outside<Real> outside(int index) const {
    const auto [middle, change] = flow.forcing[index];
    const OuterSide<Real>& side = flow.outer_sides[index];
    return {middle.level + phase * change.level + (side.follows_barometer ? coast.barometer[side.cell] : 0),
            middle.inflow + phase * change.inflow};
  }

  FS_HOST_DEVICE double mean_outflow(const OuterSide<Real>& side, Real outflow) const {
    const Clock& clock = *flow.clock;
    return (passed(side.face % capacity, side.face / capacity) + outflow * dt) /
           (clock.time + clock.dt - clock.previous_time);
  }

  FS_HOST_DEVICE bool owes_water() const {
    if (extent.seams == 0 || !in_second_half()) return false;
    return Team::any(extent.seams, [&](int i) {
      bool owes = false;
      for_each_side(seams[i],
                    [&](int k, Index partner) { owes |= passed(seams[i].slot, k) != -coast.passed[partner]; });
      return owes;
    });
  }

  FS_HOST_DEVICE void account_for_fluxes(TileScratch<Real, Sides>& scratch) const {
    if (extent.seams > 0 && in_second_half()) settle_seams(scratch);
    const auto step = static_cast<Real>(dt);
    const Real share = coast.withholds_inflow ? 1 : 0;
    Team::for_each(extent.own, [&](int slot) {
      std::array<Real, Sides> volumes;
      Real inflow = 0;
      unrolled<Sides>([&](int k) {
        volumes[k] = passed(slot, k) + scratch.faces.flux(k * capacity + slot).volume * step;
        inflow += larger(-volumes[k], Real(0));
      });
      withheld_after(slot) = share * inflow * flow.inverse_area[extent.first_cell + slot];
      unrolled<Sides>([&](int k) { passed(slot, k) = volumes[k]; });
    });
    if (extent.seams > 0 && !in_second_half()) withhold_for_seams(scratch);
  }

 private:
  FS_HOST_DEVICE Real& passed(int slot, int k) const { return coast.passed[k * flow.cells + extent.first_cell + slot]; }
  FS_HOST_DEVICE Real& withheld_after(int slot) const {
    return coast.withheld[(in_second_half() ? 0 : flow.cells) + extent.first_cell + slot];
  }

  template <class Visit>
  FS_HOST_DEVICE static void for_each_side(const Seam<Sides>& seam, const Visit& visit) {
    unrolled<Sides>([&](int k) {
      if (seam.partners[k] != Seam<Sides>::no_partner) visit(k, seam.partners[k]);
    });
  }

  /// The slower cell takes at most the side's limit, of which this step has paid a part.
  FS_HOST_DEVICE void withhold_for_seams(const TileScratch<Real, Sides>& scratch) const {
    Team::sync();
    Team::for_each(extent.seams, [&](int i) {
      const int slot = seams[i].slot;
      Real unpaid = 0;
      for_each_side(seams[i], [&](int k, Index /*partner*/) {
        unpaid += scratch.faces.outflow_limit[k * capacity + slot] - scratch.faces.flux(k * capacity + slot).volume;
      });
      withheld_after(slot) = unpaid * static_cast<Real>(dt) * flow.inverse_area[extent.first_cell + slot];
    });
  }

  FS_HOST_DEVICE void settle_seams(TileScratch<Real, Sides>& scratch) const {
    Team::for_each(extent.seams, [&](int i) {
      const int slot = seams[i].slot;
      for_each_side(seams[i], [&](int k, Index partner) {
        const Flux<Real> own = scratch.faces.flux(k * capacity + slot);
        const Real due = -(coast.passed[partner] + passed(slot, k)) / static_cast<Real>(dt);
        scratch.faces.set_flux(k * capacity + slot,
                               {due, own.momentum + scratch.cells.velocity[slot] * (due - own.volume)});
      });
    });
    Team::sync();
  }
};

}  // namespace fieldscope::hydro

#pragma once

#include "engine/compute/random.h"
#include "engine/plasma/method/clock.h"
#include "engine/plasma/method/teamwork.h"

namespace fieldscope::plasma {

/// Random, and the same wherever the particle is stored.
FS_HOST_DEVICE std::uint32_t lot_of(Point place, Word key) {
  const auto folded = [](double x) {
    return static_cast<std::uint32_t>(std::bit_cast<Word>(x) ^ std::bit_cast<Word>(x) >> 32);
  };
  return mixed(folded(place.x) * 0x9e3779b1U + folded(place.y) * 0x85ebca6bU + static_cast<std::uint32_t>(key));
}

/// For each chunk: gathers the fields, moves the particles by a step, and deposits them. `Mapped` is for a magnetic
/// field that varies.
template <bool Mapped>
struct Push {
  static constexpr int threads = 480;  // too odd for the executor to halve, which would slow a small case
  static constexpr int teams_per_multiprocessor = 2;
  static constexpr bool is_hot_on_cpu = true;
  static constexpr int most_noted = 512;

  struct Scratch {
    std::array<Planar, Window::most_nodes> electric;
    WindowCounts counts;
    std::array<Vector3<float>, Mapped ? Window::most_nodes : 1> magnetic;
    std::array<Incident, most_noted> noted;  ///< to be queued all at once
    int incidents;
    int waste;
    std::uint32_t place_in_queue;
  };

  Tiling tiling;
  StaticFields fixed;
  const std::uint8_t* clearances;  ///< of each cell from the solids, in cells; null without solids
  const Chunk* chunks;
  Species* all_species;
  Clock* clock;
  Incident* queue;
  bool shuffles;

  FS_HOST_DEVICE void operator()(Index number, Scratch& scratch) const {
    Species& shared = all_species[chunks[number].species];
    const Chunk chunk = chunks[number].used_by(shared);
    if (chunk.is_empty() || !shared.is_due() || clock->stalled) return;
    const Mover mover{*this,
                      scratch,
                      tiling.window_of(chunk),
                      chunk.species,
                      shared.kind,
                      shared.slots,
                      shared.field,
                      shared.counts,
                      shared.key,
                      static_cast<std::uint32_t>(shared.ceiling * 0xffffffffU)};

    fill_window(mover.window, in_buffer(mover.field), scratch);
    Team::once([&] { scratch.incidents = scratch.waste = 0; });
    Team::sync();
    if (mover.kind.turns_z) {
      for_each_group(chunk, [&](Group group) { mover.template move<true>(group); });
    } else {
      for_each_group(chunk, [&](Group group) { mover.template move<false>(group); });
    }
    Team::sync();

    const int noted = smaller(scratch.incidents, int{most_noted});
    Team::once([&] {
      if (noted > 0) scratch.place_in_queue = atomic_add(clock->events, noted);
      if (scratch.waste > 0) atomic_add(shared.waste, scratch.waste);
    });
    for_each_node(mover.window, [&](int near, int node) {
      if (const Word count = scratch.counts[near]; count != 0) atomic_add(in_buffer(mover.counts)[node], count);
    });
    Team::sync();
    Team::for_each(noted, [&](int i) { queue[scratch.place_in_queue + i] = scratch.noted[i]; });
  }

 private:
  /// A thread reads all its nodes before it writes any, and so waits for memory once.
  FS_HOST_DEVICE void fill_window(const Window& window, const Planar* field, Scratch& scratch) const {
    constexpr int each = (Window::most_nodes + threads - 1) / threads;
    const int stride = (window.size() + each - 1) / each;
    Team::for_each_in_turn(stride, [&](int first) {
      std::array<Planar, each> electric;
      unrolled<each>(
          [&](int k) { electric[k] = field[node_in_grid(window, smaller(first + k * stride, window.size() - 1))]; });
      unrolled<each>([&](int k) {
        const int near = first + k * stride;
        if (near >= window.size()) return;
        scratch.electric[near] = electric[k];
        if constexpr (Mapped) scratch.magnetic[near] = fixed.magnetic_map[node_in_grid(window, near)];
        scratch.counts.clear(near);
      });
    });
  }

  /// What the stages hand on about the particles of a group.
  struct Flights {
    Group::Each<double> x, y, vx, vy, vz;
    Group::Each<double> across, up;  ///< the way through the cell
    Group::Each<int> first_node;     ///< of the cell in the window, or `Window::outside`
    Group::Each<double> ex, ey, bx, by, bz;
    Group::Each<int> may_collide;

    FS_HOST_DEVICE Point place(int k) const { return {x[k], y[k]}; }
    FS_HOST_DEVICE Point way(int k) const { return {across[k], up[k]}; }

    FS_HOST_DEVICE void set(int k, const Particle& particle, const Window& window) {
      x[k] = particle.place.x;
      y[k] = particle.place.y;
      vx[k] = particle.velocity.x;
      vy[k] = particle.velocity.y;
      vz[k] = particle.velocity.z;
      const int is_inside = window.domain.contains(particle.place);
      const Spot spot = Spot::of({is_inside ? particle.place.x : 0, is_inside ? particle.place.y : 0});
      across[k] = spot.way.x;
      up[k] = spot.way.y;
      const int node = window.first_node_of(spot.cell);
      first_node[k] = is_inside ? node : Window::outside;
    }
  };

  struct Mover {
    const Push& push;
    Scratch& scratch;
    Window window;
    int species;
    Kind kind;
    Slots slots;
    const Planar* field;
    Word* counts;
    Word key;
    std::uint32_t lots_that_collide;

    /// Without `TurnsZ`, the velocity along z stays in memory.
    template <bool TurnsZ>
    FS_HOST_DEVICE void move(Group group) const {
      Flights flights;
      flights.first_node[0] = Window::outside;
      group.together([&](int k) { flights.set(k, slots.load(Index{group.first} + k, TurnsZ), window); });
      group.in_turn([&](int k) { gather_fields(flights, k); });
      group.together([&](int k) {
        const Point3 magnetic = Mapped ? Point3{flights.bx[k], flights.by[k], flights.bz[k]} : push.fixed.magnetic;
        const Point3 velocity = accelerated(kind, {flights.vx[k], flights.vy[k], flights.vz[k]},
                                            push.fixed.with({flights.ex[k], flights.ey[k]}),
                                            {TurnsZ ? magnetic.x : 0, TurnsZ ? magnetic.y : 0, magnetic.z}, kind.step);
        const Point place{flights.x[k] + velocity.x * kind.stride.x, flights.y[k] + velocity.y * kind.stride.y};
        slots.store(Index{group.first} + k, {place, velocity}, TurnsZ);
        flights.set(k, {place, velocity}, window);
        flights.may_collide[k] = lot_of(place, key) < lots_that_collide;
      });
      // An empty group still takes its part in the warp's deposit.
      Group{group.first, larger(group.count, 1)}.in_turn([&](int k) {
        const bool is_unusual = k < group.count && (flights.first_node[k] == Window::outside ||
                                                    flights.may_collide[k] || push.clearances != nullptr);
        if (is_unusual) land_with_care(flights, k, group.first + k);
        deposit_in_window(flights.first_node[k], flights.way(k));
      });
    }

    FS_HOST_DEVICE void gather_fields(Flights& flights, int k) const {
      const auto read = [&](const Planar* electric, const Vector3<float>* magnetic, const Corners& corners) {
        const Point own = gather(electric, corners, flights.way(k));
        flights.ex[k] = own.x;
        flights.ey[k] = own.y;
        if constexpr (Mapped) {
          const Point3 mapped = kind.magnetised ? gather(magnetic, corners, flights.way(k)) : Point3{};
          flights.bx[k] = mapped.x;
          flights.by[k] = mapped.y;
          flights.bz[k] = mapped.z;
        }
      };
      if (flights.first_node[k] != Window::outside) {
        read(scratch.electric.data(), scratch.magnetic.data(), window.corners(flights.first_node[k]));
      } else {
        read(in_buffer(field), push.fixed.magnetic_map,
             window.domain.corners(std::isnan(flights.x[k]) ? Index2{} : Spot::of(flights.place(k)).cell));
      }
    }

    /// For a slot that is empty, or whose particle may collide, is near a wall, or has left the window or the grid.
    FS_HOST_DEVICE void land_with_care(Flights& flights, int k, std::uint32_t slot) const {
      const Domain& domain = window.domain;
      if (std::isnan(flights.x[k]) && !std::isnan(flights.vx[k])) {
        Team::add(scratch.waste, 1);
        return;
      }
      if (!domain.contains(flights.place(k))) {
        flights.set(k, {domain.wrapped(flights.place(k)), {flights.vx[k], flights.vy[k]}}, window);
        slots.at(0, slot) = flights.x[k];
        slots.at(1, slot) = flights.y[k];
      }
      const double path = larger(std::abs(flights.vx[k] * kind.stride.x), std::abs(flights.vy[k] * kind.stride.y));
      const bool near_wall = !domain.contains(flights.place(k)) ||
                             (push.clearances != nullptr &&
                              path >= push.clearances[domain.index_of_cell(Spot::of(flights.place(k)).cell)]);
      if (near_wall || flights.may_collide[k])
        note({slot, static_cast<std::uint16_t>(species), near_wall, flights.may_collide[k] != 0});
      if (near_wall) {
        flights.first_node[k] = Window::outside;
      } else if (flights.first_node[k] == Window::outside) {
        deposit(in_buffer(counts), domain, flights.place(k));
        Team::add(scratch.waste, 1);
      }
    }

    /// A warp whose particles share a cell sums by shuffles, or its additions would wait for each other.
    FS_HOST_DEVICE void deposit_in_window(int first_node, Point way) const {
      const bool together = push.shuffles && Warp::agree(first_node);
      if (first_node == Window::outside) return;
      std::array shares = shares_of(way);
      if (together) {
        unrolled<4>([&](int corner) { shares[corner] = Warp::sum(shares[corner]); });
        if (Warp::lane() != 0) return;
      }
      const Corners corners = window.corners(first_node);
      unrolled<4>([&](int corner) { scratch.counts.add(corners[corner], shares[corner]); });
    }

    FS_HOST_DEVICE void note(Incident incident) const {
      if (const int place = Team::add(scratch.incidents, 1); place < most_noted) {
        scratch.noted[place] = incident;
      } else {
        push.queue[atomic_add(push.clock->events, 1)] = incident;
      }
    }
  };
};

}  // namespace fieldscope::plasma

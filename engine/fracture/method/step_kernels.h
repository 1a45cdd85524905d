#pragma once

#include "engine/fracture/method/contact.h"
#include "engine/fracture/method/damage.h"
#include "engine/fracture/method/device_loads.h"
#include "engine/fracture/method/lattice_sweeps.h"

namespace fieldscope::fracture {

template <class Real, Terms terms>
struct Dilate {
  using Summand = WeightedStretches;

  Motion<Real> motion;
  Real* pressure;

  FS_HOST_DEVICE bool is_due() const { return true; }
  FS_HOST_DEVICE Deformation<Finite, Real, terms> state(const BodyView& body) const {
    return {motion.now(), pressure, body.rest};
  }

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family, const std::array<Real, Summand::size>& sum) const {
    Summand::store(sum, family, pressure);
  }
};

/// v += Δt f / m, u += Δt v. Notes the particles whose bonds may have to be weakened.
template <class Real, Terms terms>
struct Move {
  using Summand = Pulls;

  Motion<Real> motion;
  Real* pressure;
  const float* safe_stretch;
  std::int32_t* strained;

  FS_HOST_DEVICE void prefetch_for(int i) const {
    motion.velocity.prefetch_for(i);
    prefetch(motion.mobility + i);
    prefetch(safe_stretch + i);
  }
  FS_HOST_DEVICE bool is_due() const { return true; }
  FS_HOST_DEVICE Deformation<Finite, Real, terms> state(const BodyView& body) const {
    return {motion.now(), pressure, body.rest};
  }

  template <class Sweep>
  FS_HOST_DEVICE void operator()(const Family<Sweep>& family, const std::array<Real, Summand::size>& sum) const {
    const int i = family.i;
    const Vector3<Real> force = Pulls::force<Sweep>(sum);
    const bool overstretched = Pulls::exceeds<Sweep>(sum, widened<Real>(safe_stretch[i]));
    if (!Sweep::leads()) return;
    const Vector3<Real> velocity = motion.velocity[i] + force * (motion.kick() * motion.mobility[i]);
    motion.next().set(i, motion.now()[i] + velocity);
    motion.velocity.set(i, velocity);
    if (overstretched) strained[atomic_add(motion.clock->strained, 1)] = i;
  }
};

struct LoadRecord {
  Point3 velocity;  ///< before this step
  double work = 0;
};

/// Corrects the move of loaded particles.
template <class Real>
struct ApplyLoads {
  Motion<Real> motion;
  LoadsView loads;
  LoadRecord* records;
  double time_step;

  FS_HOST_DEVICE void operator()(Index index) const {
    const auto k = static_cast<int>(index);
    const int i = loads.particles[k];
    const auto action_after = [&](double steps) {
      return loads.action_on(k, {.time = (static_cast<double>(motion.clock->step) + steps) * time_step});
    };
    const Action action = action_after(0);
    const double mobility = motion.mobility[i];
    const auto u = motion.now()[i].template as<double>();
    const auto unloaded = motion.velocity[i].template as<double>();
    const Point3 unheld = unloaded + action.force * (motion.kick() * mobility);
    Point3 velocity = unheld;
    unrolled<3>([&](int axis) {
      if (action.held[axis]) velocity[axis] = action_after(1).target[axis] - u[axis];
      if (action.driven[axis]) velocity[axis] = action_after(0.5).target[axis] * time_step;
    });
    motion.velocity.set(i, velocity.as<Real>());
    motion.next().set(i, (u + velocity).template as<Real>());
    loads.reactions[k] = (velocity - unheld) * (1 / mobility);
    records[k] = {velocity,
                  records[k].work + dot(velocity - unloaded, velocity + records[k].velocity) / (2 * mobility)};
  }
};

/// A warp for each particle that `Move` has noted.
template <class Real>
struct WeakenStrained {
  BodyView body;
  Motion<Real> motion;
  Real* pressure;
  const std::int32_t* strained;
  Exposure exposure;
  int warps;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const WarpSweep<Real> sweep;
    for (Index k = Warp::item(thread); k < motion.clock->strained; k += warps) {
      const int i = strained[k];
      const bool changed = weaken(Family<WarpSweep<Real>>{sweep, body, i},
                                  Deformation<Finite, Real>{motion.now(), pressure, body.rest}, motion.next());
      if (changed && sweep.leads()) exposure.note_lost_bond(body, i, *motion.clock);
    }
  }
};

/// Moves the tools, and ends the step.
template <class Real>
struct Tick {
  Contacts<Real> contacts;
  double time_step;

  FS_HOST_DEVICE void operator()(Index /*only*/) const {
    for (ToolState& state : std::span(contacts.tools, contacts.tool_count)) {
      Tool& tool = state.tool;
      state.force = std::exchange(state.push, {}).as<std::int64_t>().as<double>() * -contacts.quantum;
      tool.velocity = tool.velocity - state.force * (contacts.motion.kick() * time_step * time_step / tool.inertia);
      tool.centre = tool.centre + tool.velocity;
      if (tool.inertia == never) state.work += dot(state.force, tool.velocity);
    }
    ++contacts.motion.clock->step;
    contacts.motion.clock->strained = 0;
    contacts.motion.clock->pushed = 0;
  }
};

}  // namespace fieldscope::fracture

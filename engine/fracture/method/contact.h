#pragma once

// Exposed particles without a bond repel each other when they come closer than their size, and closer than they began.
// Forces are summed as integers, so the order in which particles are found does not change a bit.

#include "engine/fracture/method/motion.h"
#include "engine/fracture/method/sweeps.h"

namespace fieldscope::fracture {

/// A tool's velocity here is its displacement a step.
struct ToolState {
  Tool tool;
  Vector3<Word> push;  ///< on it in this step, in `Contacts::quantum`s
  Point3 force;        ///< on the body in the last step
  double work = 0;
};

struct alignas(16) Binned {
  Vector3<float> position;
  std::int32_t next;  ///< in its bucket, or -1
};

template <class Real>
struct Push {
  Vector3<Real> change;  ///< of the velocity
  std::int32_t particle;
};

template <class Real>
struct Contacts {
  BodyView body;
  Motion<Real> motion;
  Exposure exposure;
  int workers;
  Word* buckets;  ///< the step that last used each, above its first particle, so that none needs clearing
  std::uint32_t bucket_mask;
  Binned* binned;
  float reach;  ///< at least the size of any particle
  float horizon;
  double quantum;
  bool between_particles;
  ToolState* tools;
  int tool_count;
  double* energy;
  Push<Real>* pushes;

  FS_HOST_DEVICE Point3 position(int i) const { return body.places[i].point() + motion.now()[i].template as<double>(); }

  FS_HOST_DEVICE bool lacks_bonds(int i) const { return (exposure.flags[i] & Exposure::lacks_bonds) != 0; }
  FS_HOST_DEVICE bool may_touch(int i) const {
    return motion.clock->step >= motion.clock->stirred_from ||
           (lacks_bonds(i) && (exposure.flags[i] & Exposure::outermost) != 0);
  }

  /// Two particles close a gap only if one has strayed from the first particle by half of it. This leaves a step's
  /// margin.
  FS_HOST_DEVICE void watch(int i) const {
    const auto strayed = (motion.now()[i] - motion.now()[0]).template as<float>();
    const float leeway = larger(0.4F * (horizon - reach), 0.0F);
    Clock& clock = *motion.clock;
    if (dot(strayed, strayed) >= leeway * leeway && clock.stirred_from > clock.step + 1)
      clock.stirred_from = clock.step + 1;
  }

  /// Cells are twice the reach wide, so two along each axis hold all that a particle can touch.
  FS_HOST_DEVICE Index3 cell_of(Vector3<float> point) const {
    const auto along = [&](float x) {
      return static_cast<int>(std::floor(smaller(larger(x * (0.5F / reach), -1e9F), 1e9F)));
    };
    return {along(point.x), along(point.y), along(point.z)};
  }

  /// Those eight never share a bucket.
  FS_HOST_DEVICE Word& bucket(Index3 cell) const {
    const auto [x, y, z] = cell.as<std::uint32_t>();
    const std::uint32_t block = (x >> 1) + (((y >> 1) * 0x9e37'79b1U + (z >> 1) * 0x6a09'e667U) >> 7);
    return buckets[(block << 3 | (x & 1) | (y & 1) << 1 | (z & 1) << 2) & bucket_mask];
  }

  FS_HOST_DEVICE Word stamp() const { return static_cast<Word>(motion.clock->step + 1) << 32; }
  FS_HOST_DEVICE int first_in(Word bucket) const {
    return (bucket ^ stamp()) >> 32 == 0 ? static_cast<int>(bucket) : -1;
  }
};

template <class Real>
struct BinParticles {
  Contacts<Real> contacts;

  FS_HOST_DEVICE void operator()(Index worker) const {
    for (Index k = worker; k < contacts.motion.clock->exposed; k += contacts.workers) {
      const int i = contacts.exposure.particles[k];
      contacts.watch(i);
      if (!contacts.may_touch(i)) continue;
      const auto position = contacts.position(i).template as<float>();
      const Word before = atomic_exchange(contacts.bucket(contacts.cell_of(position)), contacts.stamp() | i);
      contacts.binned[i] = {position, contacts.first_in(before)};
    }
  }
};

template <class Real>
struct Repel {
  static constexpr int resident_blocks = 3;

  Contacts<Real> contacts;

  struct Sums {
    Vector3<std::int64_t> force;
    std::int64_t energy = 0;
  };

  FS_HOST_DEVICE std::int64_t quanta(double value) const { return std::llrint(value * reciprocal(contacts.quantum)); }

  /// A linear spring, of whose energy this particle holds `share`. Returns its force.
  FS_HOST_DEVICE Vector3<std::int64_t> add_spring(Sums& sums, double stiffness, double overlap, Point3 normal,
                                                  double share) const {
    const Point3 exact = normal * (stiffness * overlap);
    const Vector3<std::int64_t> force{quanta(exact.x), quanta(exact.y), quanta(exact.z)};
    sums.force = sums.force + force;
    sums.energy += quanta(share * stiffness * overlap * overlap / 2);
    return force;
  }

  FS_HOST_DEVICE double stiffness_of(int i) const {
    return contacts.body.kind(i).contact_stiffness * contacts.body.places[i].size;
  }

  FS_HOST_DEVICE void touch(Sums& sums, int i, int other, bool lacks_bonds) const {
    const BodyView& body = contacts.body;
    const Place here = body.places[i];
    const Place there = body.places[other];
    const float in_horizons =
        Span<float>::between(here, there).square * reciprocal(contacts.horizon * contacts.horizon);
    if (!lacks_bonds && in_horizons < 0.999F) return;
    const Point3 began = here.point() - there.point();
    const Vectors<Real> u = contacts.motion.now();
    const Point3 apart = began + (u[i].template as<double>() - u[other].template as<double>());
    const double size = (here.size + there.size) / 2;
    const double nearest = smaller(size * size, dot(began, began));
    const double square = dot(apart, apart);
    if (square >= nearest || square == 0 || (in_horizons < 1.001F && body.are_bonded(i, other))) return;
    const double distance = root(square);
    add_spring(sums, smaller(stiffness_of(i), stiffness_of(other)), root(nearest) - distance,
               apart * reciprocal(distance), 0.5);
  }

  /// The buckets' chains are followed side by side, and those within reach are kept for later, so that threads neither
  /// wait for each load in turn nor part ways at each find.
  FS_HOST_DEVICE void touch_particles(Sums& sums, int i) const {
    const Vector3<float> position = contacts.binned[i].position;
    const float reach = contacts.reach;
    const bool solid = contacts.body.dimension == 3;
    const bool lacks_bonds = contacts.lacks_bonds(i);
    const Index3 low = contacts.cell_of(position - Vector3<float>{reach, reach, solid ? reach : 0});
    std::array<int, 8> chains;
    unrolled<8>([&](int k) {
      chains[k] = k < 4 || solid ? contacts.first_in(contacts.bucket(low + Index3{k & 1, k >> 1 & 1, k >> 2})) : -1;
    });
    std::array<int, 16> near;
    int count = 0;
    for (bool more = true; more;) {
      more = false;
      unrolled<8>([&](int k) {
        const int other = chains[k] < 0 ? i : chains[k];
        const Binned found = contacts.binned[other];
        const Vector3<float> apart = found.position - position;
        if (other != i && dot(apart, apart) < reach * reach) near[count++] = other;
        chains[k] = chains[k] < 0 ? -1 : found.next;
        more |= chains[k] >= 0;
      });
      if (count > 8)
        while (count > 0) touch(sums, i, near[--count], lacks_bonds);
    }
    while (count > 0) touch(sums, i, near[--count], lacks_bonds);
  }

  FS_HOST_DEVICE void touch_tool(Sums& sums, int i, ToolState& state) const {
    const Tool::Gap gap = state.tool.gap_to(contacts.position(i));
    const double overlap = contacts.body.places[i].size / 2 - gap.distance;
    if (overlap <= 0) return;
    const auto force = add_spring(sums, 2 * stiffness_of(i), overlap, gap.normal, 1);
    unrolled<3>([&](int axis) { atomic_add(state.push[axis], static_cast<Word>(-force[axis])); });
  }

  FS_HOST_DEVICE void repel(int i, bool searches) const {
    const Motion<Real>& motion = contacts.motion;
    Sums sums;
    if (searches) touch_particles(sums, i);
    for (int tool = 0; tool < contacts.tool_count; ++tool) touch_tool(sums, i, contacts.tools[tool]);
    contacts.energy[i] = static_cast<double>(sums.energy) * contacts.quantum;
    if (sums.force == Vector3<std::int64_t>{}) return;
    const Point3 change = sums.force.template as<double>() * (contacts.quantum * motion.kick() * motion.mobility[i]);
    contacts.pushes[atomic_add(motion.clock->pushed, 1)] = {change.as<Real>(), i};
  }

  FS_HOST_DEVICE void operator()(Index worker) const {
    // Those on cracks take longest and are listed last, so they go first.
    for (Index k = contacts.motion.clock->exposed - 1 - worker; k >= 0; k -= contacts.workers) {
      const int i = contacts.exposure.particles[k];
      const bool searches = contacts.between_particles && contacts.may_touch(i);
      if (searches || contacts.tool_count > 0) repel(i, searches);
    }
    // A tool can press the surface of a soft body aside.
    for (Index i = worker; i < contacts.body.count && contacts.tool_count > 0; i += contacts.workers) {
      if ((contacts.exposure.flags[i] & Exposure::exposed) == 0) repel(static_cast<int>(i), false);
    }
  }
};

/// Corrects the move of the particles that touch something.
template <class Real>
struct ApplyPushes {
  Motion<Real> motion;
  const Push<Real>* pushes;
  int workers;

  FS_HOST_DEVICE void operator()(Index worker) const {
    for (Word k = worker; k < motion.clock->pushed; k += workers) {
      const auto [change, i] = pushes[k];
      motion.velocity.set(i, motion.velocity[i] + change);
      motion.next().set(i, motion.now()[i] + motion.velocity[i]);
    }
  }
};

}  // namespace fieldscope::fracture

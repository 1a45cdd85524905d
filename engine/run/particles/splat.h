#pragma once

// The kernels that find the nearest particle for each sample. Each particle casts the rays that it may cover.

#include <cmath>
#include <cstdint>

#include "engine/run/particles/cloud.h"
#include "engine/run/volume/shading.h"

namespace fieldscope::volume {

/// A rectangle of samples.
struct Patch {
  int column = 0;
  int row = 0;
  int columns = 0;
  int rows = 0;

  FS_HOST_DEVICE Index size() const { return static_cast<Index>(columns) * rows; }
  FS_HOST_DEVICE Index index(int x, int y) const { return static_cast<Index>(y - row) * columns + (x - column); }
};

/// The particles whose value reaches a threshold, or all without values.
struct Selection {
  const float* values = nullptr;
  float threshold = 0;

  FS_HOST_DEVICE bool has(Index i) const { return values == nullptr || values[i] >= threshold; }
};

struct Splatter {
  Lens lens;
  Cloud cloud;
  Patch patch;
  Hits nearest;  ///< of the patch, with the particle's number in place of a colour

  /// The samples of the patch that a grain may cover. None if it is nowhere, or about to touch the eye.
  FS_HOST_DEVICE Patch footprint(const Grain& grain) const {
    const float front = grain.depth - grain.reach(lens.forward);
    if (lens.perspective && front < larger(0.1F * lens.distance, grain.radius)) return {};
    const Float2 middle = lens.project(grain.centre);
    if (!std::isfinite(middle.x + middle.y)) return {};

    const auto half_width = [&](Float3 along, float pitch) {
      const float slant = lens.perspective ? std::abs(dot(grain.centre - lens.eye, along)) / grain.depth : 0;
      return (grain.reach(along) + slant * grain.reach(lens.forward)) * lens.magnification(front) / pitch;
    };
    const Float2 half{half_width(lens.right, lens.pitch.x), half_width(lens.up, lens.pitch.y)};
    const auto sample_after = [](float place, int first, int count) {
      return static_cast<int>(clamped(place + 0.5F, static_cast<float>(first), static_cast<float>(first + count)));
    };
    const int column = sample_after(middle.x - half.x, patch.column, patch.columns);
    const int row = sample_after(middle.y - half.y, patch.row, patch.rows);
    return {column, row, sample_after(middle.x + half.x, patch.column, patch.columns) - column,
            sample_after(middle.y + half.y, patch.row, patch.rows) - row};
  }

  /// Draws on one in `step` of the rows and columns of `area`, from its first.
  FS_HOST_DEVICE void draw(std::uint32_t particle, const Grain& grain, Patch area, int step) const {
    const float front = grain.depth - grain.reach(lens.forward);
    for (int row = area.row; row < area.row + area.rows; row += step) {
      for (int column = area.column; column < area.column + area.columns; column += step) {
        const Index sample = patch.index(column, row);
        if (nearest.hides(sample, front)) continue;
        const Entry entry = grain.entry(lens.ray(column, row));
        if (std::isnan(entry.depth)) continue;
        // Of faces in one plane, that with the nearest centre wins.
        const float depth = entry.depth + 0.16F * cloud.diameter * dot(entry.offset, entry.offset);
        nearest.offer(sample, larger(depth, 0.0F), particle);
      }
    }
  }
};

/// Particles that cover too many samples for one thread.
struct Backlog {
  std::uint32_t* particles;
  std::uint32_t* length;  ///< counts those that found no room too
  std::uint32_t capacity;

  FS_HOST_DEVICE bool takes(std::uint32_t particle) const {
    const std::uint32_t place = atomic_add(*length, 1);
    if (place < capacity) particles[place] = particle;
    return place < capacity;
  }
};

/// A thread for each particle. Batches are taken in a scattered order, so that most find themselves hidden already.
struct SplatSmall {
  static constexpr Index batch = 256;
  static constexpr Index most_samples = 256;

  Splatter splatter;
  Selection selection;
  Backlog backlog;

  FS_HOST_DEVICE Index batches() const { return (splatter.cloud.count + batch - 1) / batch; }

  FS_HOST_DEVICE void operator()(Index thread) const {
    const Index i = scattered(thread / batch, batches()) * batch + thread % batch;
    if (i >= splatter.cloud.count || !selection.has(i)) return;
    if (!splatter.lens.keeps(splatter.cloud.positions[i] - splatter.cloud.origin)) return;
    const auto particle = static_cast<std::uint32_t>(i);
    const Grain grain(splatter.lens, splatter.cloud, i);
    const Patch area = splatter.footprint(grain);
    if (area.size() <= most_samples || !backlog.takes(particle)) splatter.draw(particle, grain, area, 1);
  }
};

/// `side` by `side` threads for each particle of a backlog.
struct SplatLarge {
  Splatter splatter;
  const std::uint32_t* particles;
  int side;

  FS_HOST_DEVICE void operator()(Index thread) const {
    const Index3 lane = Extent3{{side, side, 1}}.place(thread);
    const Grain grain(splatter.lens, splatter.cloud, particles[lane.z]);
    const auto [column, row, columns, rows] = splatter.footprint(grain);
    splatter.draw(particles[lane.z], grain, {column + lane.x, row + lane.y, columns - lane.x, rows - lane.y}, side);
  }
};

}  // namespace fieldscope::volume

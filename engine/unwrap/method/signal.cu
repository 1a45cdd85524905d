#include <array>

#include "engine/compute/launch.h"
#include "engine/unwrap/method/signal.h"
#include "engine/unwrap/method/tile_loop.h"
#include "engine/unwrap/method/tuning.h"

namespace fieldscope::unwrap {
namespace {

struct PhaseToSample {
  const float* phase;
  Complex* samples;

  FS_HOST_DEVICE void operator()(Index i) const { samples[i] = sample_of(phase[i]); }
};

struct MaskIncoherent {
  const float* coherence;
  float least;
  Complex* samples;

  FS_HOST_DEVICE void operator()(Index i) const {
    if (!(coherence[i] >= least)) samples[i] = {};
  }
};

/// Divides a tile by its typical magnitude, and limits its bright pixels, each of which would flood a whole spectrum.
struct Normalise {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  struct Scratch {
    std::array<float, tile_area> sizes;
    std::array<int, tile_side> logarithms;
    std::array<int, tile_side> counts;
    float typical;
  };

  Extent extent;
  Complex* samples;
  float* phase;

  /// The larger of the parts, which cannot overflow. Zero for a masked pixel.
  FS_HOST_DEVICE static float size_of(float re, float im) {
    const float size = larger(std::abs(re), std::abs(im));
    return std::abs(re) + std::abs(im) <= std::numeric_limits<float>::max() ? size : 0;
  }

  /// The geometric mean.
  FS_HOST_DEVICE static void find_typical(const Overlap& part, Scratch& scratch) {
    Team::for_each(part.columns, [&](int column) {
      int sum = 0;
      int count = 0;
      for (int row = 0; row < part.rows; ++row) {
        const float size = scratch.sizes[row * tile_side + column];
        sum += rough_logarithm(size);
        count += size > 0;
      }
      scratch.logarithms[column] = sum;
      scratch.counts[column] = count;
    });
    Team::sync();
    Team::once([&] {
      int sum = 0;
      int count = 0;
      for (int column = 0; column < part.columns; ++column) {
        sum += scratch.logarithms[column];
        count += scratch.counts[column];
      }
      scratch.typical = rough_exponential(sum / larger(count, 1));
    });
    Team::sync();
  }

  FS_HOST_DEVICE void operator()(Index tile, Scratch& scratch) const {
    const Pixel corner = extent.corner_of_tile(tile);
    const Overlap part = extent.overlap(corner, tile_side);
    for_each_in(part, [&](int row, int column) {
      const Complex& sample = samples[extent.index(corner.moved(row, column))];
      scratch.sizes[row * tile_side + column] = size_of(sample.re, sample.im);
    });
    Team::sync();
    find_typical(part, scratch);
    const float typical = scratch.typical;
    for_each_in(part, [&](int row, int column) {
      const Index i = extent.index(corner.moved(row, column));
      const float size = scratch.sizes[row * tile_side + column];
      const float re = samples[i].re / size;
      const float im = samples[i].im / size;
      const float scale = smaller(size / typical, tuning::brightest / root(re * re + im * im));
      phase[i] = size > 0 ? arc_tangent(im, re) : no_value;
      samples[i].re = size > 0 ? re * scale : 0;
      samples[i].im = size > 0 ? im * scale : 0;
    });
  }
};

/// A residue is a loop of four pixels around which the wrapped differences add up to a cycle.
struct FindResidues {
  static constexpr int threads = 256;
  static constexpr int teams_per_multiprocessor = 4;
  struct Scratch {};

  Extent extent;
  const float* phase;
  float* residues;

  FS_HOST_DEVICE void operator()(Index row, Scratch& /*unused*/) const {
    const float* upper = phase + row * extent.columns;
    const float* lower = row + 1 < extent.rows ? upper + extent.columns : upper;
    float* found = residues + row * extent.columns;
    Team::for_each(extent.columns - 1, [&](int i) {
      const float loop = wrapped(upper[i + 1] - upper[i]) + wrapped(lower[i + 1] - upper[i + 1]) -
                         wrapped(lower[i + 1] - lower[i]) - wrapped(lower[i] - upper[i]);
      found[i] = std::abs(loop) > pi ? std::copysign(1.0F, loop) : no_value;
    });
    Team::once([&] { found[extent.columns - 1] = no_value; });
  }
};

struct HasValue {
  const float* values;
  FS_HOST_DEVICE int operator()(Index i) const { return !std::isnan(values[i]); }
};

}  // namespace

Index count_values(const Buffer<float>& raster) {
  return raster.executor().reduce("unwrap.values", static_cast<Index>(raster.size()), 0, HasValue{raster.data()},
                                  std::plus<>{});
}

Signal upload_signal(const Executor& exec, const Interferogram& input, double least_coherence) {
  const Extent extent = input.extent;
  Signal signal{.extent = extent,
                .samples = Buffer<Complex>::unset(exec, extent.size()),
                .faults = Buffer<FaultSide>(exec, input.faults),
                .phase = new_raster(exec, extent),
                .residues = new_raster(exec, extent)};
  Complex* const samples = signal.samples.data();
  if (input.samples.empty()) {
    signal.phase->upload(input.phase);
    exec.for_each("unwrap.samples", extent.size(), PhaseToSample{signal.phase->data(), samples});
  } else {
    signal.samples.upload(input.samples);
  }
  if (!input.coherence.empty()) {
    signal.coherence = std::make_shared<Buffer<float>>(exec, input.coherence);
    exec.for_each("unwrap.mask", extent.size(),
                  MaskIncoherent{signal.coherence->data(), static_cast<float>(least_coherence), samples});
  }
  exec.for_each_tile("unwrap.normalise", extent.tiles(), Normalise{extent, samples, signal.phase->data()});
  exec.for_each_tile("unwrap.residues", extent.rows,
                     FindResidues{extent, signal.phase->data(), signal.residues->data()});
  signal.valid_pixels = count_values(*signal.phase);
  signal.residue_count = count_values(*signal.residues);
  return signal;
}

}  // namespace fieldscope::unwrap
